// The offer is too slow to draw with each edit, so it is kept, and renewed apart once it is stale.

const live = () => document.getElementById("live");
const offer = () => document.getElementById("offer");
const isStale = () => offer().querySelector("[data-stamp]")?.dataset.stamp !== live().dataset.stamp;
const onePane = matchMedia("(max-width: 63.99rem)");
let timer = null;
let opener = null;
let listTop = 0;

function renew() {
  if (!offer()?.offsetParent || !isStale()) return offer()?.removeAttribute("aria-busy");
  // What the player has asked for meanwhile is newer still.
  if (document.querySelector('.htmx-request[hx-target="#offer"]')) return;
  const search = document.getElementById("offer-search");
  if (search) htmx.trigger(search, "renew");
  else htmx.ajax("get", offer().dataset.address, { source: offer(), target: "#offer", swap: "outerHTML" }).catch(() => {});
}

function renewSoon() {
  clearTimeout(timer);
  if (!offer()?.offsetParent || !isStale()) return;
  offer().ariaBusy = true;
  // A run of taps on a unit's options needs only one.
  timer = setTimeout(renew, 200);
}

document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  const asker = detail.requestConfig?.elt;
  if (target.id === "live") return renewSoon();
  if (target.id === "offer-results") offer().removeAttribute("aria-busy");
  if (target.id !== "offer" || !asker?.closest(".editor-list")) return;
  [opener, listTop] = [asker, window.scrollY];
  live().classList.add("has-offer");
  if (onePane.matches) window.scrollTo(0, 0);
  // A phone's keyboard would cover the units.
  (!onePane.matches && target.querySelector("#offer-words") || target.querySelector("h2")).focus({ preventScroll: true });
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-to-list]") || !opener?.isConnected) return;
  event.preventDefault();
  live().classList.remove("has-offer");
  window.scrollTo(0, listTop);
  opener.focus({ preventScroll: true });
});

onePane.addEventListener("change", renewSoon);
renew();
