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

let lastChosen = null;

document.addEventListener("htmx:beforeSwap", () => {
  lastChosen = document.querySelector(".unit-rows [aria-current]")?.id;
});

document.addEventListener("htmx:afterSettle", () => {
  const pane = document.querySelector(".has-unit .editor-unit");
  const hasOnePane = !document.querySelector(".editor-list")?.offsetParent;
  const problem = document.querySelector("#live [role=alert]");
  if (pane) {
    const isNew = pane.querySelector("[data-unsaved] [name=name]")?.value === "";
    pane.querySelector(isNew ? "[name=name]" : "h2").focus({ preventScroll: true });
    if (hasOnePane) window.scrollTo(0, 0);
    else if (isNew) pane.scrollIntoView({ block: "nearest" });
  } else {
    document.getElementById(lastChosen)?.focus();
  }
  problem?.scrollIntoView({ block: "center" });
});

document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  // In a field, the keys undo typing.
  if (event.target.closest("textarea, input:not([type=checkbox], [type=radio])")) return;
  const button = document.getElementById(key === "y" || event.shiftKey ? "redo" : "undo");
  if (!button) return;
  event.preventDefault();
  if (!button.form.classList.contains("htmx-request")) button.click();
});
