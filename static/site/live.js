// What every htmx page needs: failed writes are owned up to, and swaps do not disturb the player.

const toast = document.getElementById("not-saved");
let retry = null;

function notSaved({ detail }) {
  const { verb, path, formData } = detail.requestConfig;
  if (verb === "get") return;
  const status = detail.xhr.status;
  toast.querySelector("[data-reason]").textContent =
    status === 0 ? "The site did not answer."
    : status === 403 || status === 404 ? "This page is out of date. Reload it."
    : "The site could not take it.";
  const source = detail.elt.isConnected ? detail.elt : detail.target;
  // The same write key goes again, so a write that did arrive is not repeated.
  retry = () => htmx.ajax(verb, path, { source, target: detail.target, values: formData });
  toast.hidden = false;
}

for (const name of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(name, notSaved);
}

toast.querySelector("[data-retry]").addEventListener("click", () => {
  toast.hidden = true;
  retry?.();
});

function isEdited(field) {
  if (field.type === "checkbox" || field.type === "radio") return field.checked !== field.defaultChecked;
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((o) => o.defaultSelected));
  return field.value !== field.defaultValue;
}

function isInUse(region) {
  const fields = region.querySelectorAll("input:not([type=hidden], [readonly]), select, textarea");
  return [...fields].some((field) => field === document.activeElement || isEdited(field));
}

// An element marked data-poll asks only while the tab shows, and never replaces a field in use.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.detail.elt.matches("[data-poll]") && document.hidden) event.preventDefault();
});

let unfolded = [];

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.elt.matches("[data-poll]") && isInUse(detail.target)) detail.shouldSwap = false;
  unfolded = [...detail.target.querySelectorAll("details[id][open]")].map((details) => details.id);
});

document.addEventListener("htmx:afterSwap", () => {
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
});

// The clipboard API needs HTTPS, which a club's own network does not have.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  button.parentElement.querySelector("input").select();
  if (document.execCommand("copy")) button.textContent = "Copied";
});
