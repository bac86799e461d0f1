// What every htmx page needs: failed writes are owned up to, and swaps do not disturb the player.

import { isInUse, keepTyping } from "./fields.js";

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

// An element marked data-poll asks only while the tab shows, and never replaces a field in use.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.detail.elt.matches("[data-poll]") && document.hidden) event.preventDefault();
});

let unfolded = [];
let restoreTyping = () => {};

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { elt } = detail.requestConfig;
  // data-poll names the stage that the page was drawn at. A new stage cannot wait for the typing to end.
  const isSameStage = () => detail.serverResponse.includes(`data-poll="${elt.dataset.poll}"`);
  if (elt.matches("[data-poll]") && isInUse(detail.target) && isSameStage()) detail.shouldSwap = false;
  restoreTyping = detail.target.querySelector("[data-poll], .loadout") ? keepTyping(detail.target, elt) : () => {};
  unfolded = [...detail.target.querySelectorAll("details[id][open]")].map((details) => details.id);
});

document.addEventListener("htmx:afterSwap", () => {
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  restoreTyping();
});

// The clipboard API needs HTTPS, which a club's own network does not have.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  button.parentElement.querySelector("input, textarea").select();
  if (document.execCommand("copy")) button.textContent = "Copied";
});
