// For a form marked data-asks: it asks the site a question at each change, and is redrawn with the answer.

// An answer that arrives once the next field is being typed in would wipe it. That field asks again.
let isTyping = false;
document.addEventListener("input", () => (isTyping = true));
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.elt.matches("[data-asks]")) isTyping = false;
});

// The address holds the question, so that it can be reloaded or passed on.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.requestConfig.elt.matches("[data-asks]")) return;
  if (isTyping) detail.shouldSwap = false;
  if (detail.shouldSwap) history.replaceState(null, "", detail.xhr.responseURL);
});
