// What every htmx page needs: failed writes are owned up to, and swaps do not disturb the player.

import { explanation } from "./explained.js";
import { isInUse, keepTyping } from "./fields.js";

const toast = document.getElementById("not-saved");
let retry = null;
let isUnsaved = false;

function notSaved({ detail }) {
  const { verb, path, formData } = detail.requestConfig;
  const { status } = detail.xhr;
  const told = explanation(status, detail.xhr.getResponseHeader("Content-Type"), detail.xhr.responseText);
  // A poll asks again by itself, and no read may take the place of a write that waits for its retry.
  if (verb === "get" && (!told || detail.elt.matches("[data-poll]") || (isUnsaved && !toast.hidden))) return;
  isUnsaved = verb !== "get";
  toast.querySelector("strong").textContent = isUnsaved ? "Not saved." : "Not loaded.";
  toast.querySelector("[data-reason]").textContent =
    told ? told
    : status === 0 ? "The site did not answer."
    : status === 403 || status === 404 ? "This page is out of date. Reload it."
    : "The site could not take it.";
  const source = detail.elt.isConnected ? detail.elt : detail.target;
  // The same write key goes again, so a write that did arrive is not repeated.
  retry = () => htmx.ajax(verb, path, { source, target: detail.target, values: formData });
  toast.hidden = false;
  // The site was only busy, and says when to come back.
  const seconds = Number(detail.xhr.getResponseHeader("Refresh"));
  if (status === 503 && seconds) {
    const again = retry;
    setTimeout(() => retry === again && !toast.hidden && toast.querySelector("[data-retry]").click(), seconds * 1000);
  }
}

for (const name of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(name, notSaved);
}

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && !isUnsaved && !detail.requestConfig.elt.matches("[data-poll]")) toast.hidden = true;
});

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
  // A slow poll's answer is older than the swap that has since replaced its element.
  if (elt.matches("[data-poll]") && !elt.isConnected) detail.shouldSwap = false;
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
