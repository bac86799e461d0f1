// The loadout editor works without this. With it, taps keep their order and the player's place.

const waiting = [];
let busy = false;
let place = null;

function sendNext() {
  busy = false;
  const tap = waiting.shift();
  if (!tap) return;
  busy = true;
  htmx.ajax("post", tap.path, { target: "#live", swap: "innerHTML", values: tap.values }).then(sendNext, sendNext);
}

// One tap at a time, so that an older answer never replaces a newer one. hx-sync will not do:
// it drops a queued request once a swap has removed its form.
document.addEventListener("htmx:confirm", (event) => {
  const { elt, path, triggeringEvent } = event.detail;
  if (!busy || !elt.matches(".loadout form")) return;
  event.preventDefault();
  elt.classList.add("htmx-request");
  waiting.push({ path, values: new FormData(elt, triggeringEvent?.submitter) });
});

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (!detail.elt.matches(".loadout form")) return;
  busy = true;
  detail.xhr.addEventListener("loadend", sendNext);
});

// The page may change under a double tap, and its second half must not press what moved there.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest(".loadout .button")) event.preventDefault();
}, true);

function anchorInView(editor) {
  const isInView = (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  const inUse = editor.querySelector(".pick:focus-within, .pick:has(.htmx-request)");
  if (inUse && isInView(inUse)) return inUse;
  if (editor.getBoundingClientRect().top >= 0) return null;
  return [...editor.querySelectorAll(".pick")].find(isInView);
}

// Cards above the one in use grow and shrink, and a swap defeats the browser's own anchoring.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const editor = detail.target.querySelector(".loadout");
  const anchor = editor && anchorInView(editor);
  const focused = editor?.contains(document.activeElement) ? document.activeElement : null;
  place = editor && {
    id: anchor?.id,
    top: anchor?.getBoundingClientRect().top,
    focus: focused?.id,
    around: focused?.closest(".pick, .pick-group")?.id,
  };
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (!place) return;
  const { id, top, focus, around } = place;
  place = null;
  const find = (name) => name && document.getElementById(name);
  const refusal = detail.xhr?.status >= 400 && document.querySelector("#live .notice.error");
  if (refusal) refusal.scrollIntoView({ block: "center" });
  else if (find(id)) scrollBy(0, find(id).getBoundingClientRect().top - top);
  (find(focus) || find(around)?.querySelector("[id^=take-]"))?.focus({ preventScroll: true });
});
