// Typing is never dropped without a word, and a swap leaves the player looking at the right pane.

const unsaved = () => document.querySelector('form[data-unsaved="yes"]');

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-unsaved]");
  if (form) form.dataset.unsaved = "yes";
});

document.addEventListener("htmx:confirm", (event) => {
  const form = unsaved();
  if (form && form !== event.detail.elt && !confirm("This unit is not saved. Drop your changes to it?")) {
    event.preventDefault();
  }
});

let isSubmitting = false;

document.addEventListener("submit", (event) => {
  // Sending some other form of the page would drop the typing too.
  isSubmitting = !event.defaultPrevented && event.target === unsaved();
});

window.addEventListener("beforeunload", (event) => {
  if (unsaved() && !isSubmitting) event.preventDefault();
});

// A browser cannot point at a wrong field inside a folded section.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

const hasOnePane = () => matchMedia("(max-width: 63.99rem)").matches;
const showsList = () => Boolean(document.querySelector(".editor-list")?.offsetParent);
const chosenRow = () => document.querySelector(".unit-rows [aria-current]");
const scrollers = () => [...document.querySelectorAll(".editor-unit, #offer")];
let listTop = 0;
let before = null;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // On a phone the list gives way to another pane, and comes back as it was left.
  if (showsList()) listTop = window.scrollY;
  if (!detail.target.matches("#live.editor") || !detail.shouldSwap) return;
  before = {
    pane: detail.target.dataset.pane,
    row: chosenRow()?.id,
    showedList: showsList(),
    tops: scrollers().map((each) => each.scrollTop),
  };
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "live" || !before) return;
  for (const [index, each] of scrollers().entries()) {
    if (each.id === "offer" || target.dataset.pane === before.pane) each.scrollTop = before.tops[index];
  }
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "live" || !before) return;
  const pane = document.querySelector(".has-unit .editor-unit");
  const name = pane?.querySelector("form[data-unsaved] [name=name]");
  if (!pane) {
    if (!before.showedList) window.scrollTo(0, listTop);
    const place = target.querySelector(".force.added") ?? document.getElementById(before.row);
    place?.focus({ preventScroll: true });
    place?.scrollIntoView({ block: "nearest" });
  } else if (name || target.dataset.pane !== before.pane) {
    const isNew = name && !name.value;
    (isNew ? name : pane.querySelector("h2"))?.focus({ preventScroll: true });
    if (hasOnePane()) window.scrollTo(0, 0);
    else (isNew ? pane : chosenRow())?.scrollIntoView({ block: "nearest" });
  }
  document.querySelector("#live [role=alert]")?.scrollIntoView({ block: "center" });
});
