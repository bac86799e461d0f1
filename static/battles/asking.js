// For a form marked data-asks: it asks the site a question at each change, and is redrawn with the answer.

// An answer that arrives once the next field is being typed in would wipe it, so it is dropped.
const typedIn = new Set();
let unanswered = null;
// What is typed after a new choice belongs to it, though the site has not yet answered for that choice.
let typedForChoice = null;

document.addEventListener("input", ({ target }) => {
  typedIn.add(target);
  if (target.matches("select")) typedForChoice = new Set();
  else typedForChoice?.add(target.name);
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.matches("[data-asks]") && typedForChoice?.size) detail.parameters.typed = [...typedForChoice].join(" ");
});

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (!detail.elt.matches("[data-asks]")) return;
  typedIn.clear();
  unanswered = null;
});

// The next question must still follow on from the dropped answer, which may have cleared a field.
// Values go by name, since a field that is hidden here may be a tick or radio buttons there.
function takeValues(form, answer) {
  const fresh = new FormData(new DOMParser().parseFromString(answer, "text/html").querySelector("[data-asks]"));
  for (const field of form.querySelectorAll("input[id]:not([type=checkbox], [type=radio])")) {
    if (!typedIn.has(field)) field.value = fresh.get(field.name) ?? "";
  }
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const form = detail.requestConfig.elt;
  if (!form.matches("[data-asks]") || !detail.shouldSwap) return;
  if (!typedIn.has(document.activeElement)) {
    typedForChoice = null;
    // The address holds the question, so that it can be reloaded or passed on.
    return history.replaceState(null, "", detail.xhr.responseURL);
  }
  detail.shouldSwap = false;
  takeValues(form, detail.serverResponse);
  unanswered = form;
});

// A field that is left as it was found reports no change.
document.addEventListener("focusout", () => unanswered?.isConnected && htmx.trigger(unanswered, "change"));
