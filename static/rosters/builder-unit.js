// A unit's options show each tap at once, save the taps in order, and redraw without moving.

const waiting = [];
let taps = 0;
let isSending = false;
let heldBack = null;
let heldStep = null;
let putBack = null;

const pane = () => document.getElementById("unit-pane");
const isTap = ({ requestConfig }) => requestConfig?.formData?.has("tap");
const inOptions = (element) => element.closest?.("#unit-options");

function send() {
  if (isSending || !waiting.length) return;
  isSending = true;
  document.getElementById("not-saved").hidden = true;
  const { path, values } = waiting[0];
  const request = { source: pane() ?? "#live", target: "#live", swap: "outerHTML", values };
  // The page's toast owns up to a failure.
  htmx.ajax("post", path, request).catch(() => {});
}

function give(form, order) {
  if (waiting.at(-1)?.values.do !== order) {
    const { csrfmiddlewaretoken: token, write_key: key } = form.elements;
    // The number tells a choice that is made again from a request that is sent again.
    const values = { csrfmiddlewaretoken: token.value, write_key: key.value, tap: ++taps, do: order };
    waiting.push({ path: form.getAttribute("action"), values });
  }
  send();
}

// A count's name is its order up to the amount, and ends in the count that was last asked for.
function count(input, step = 0) {
  if (!input.reportValidity()) return;
  const amount = Math.min(Math.max(input.valueAsNumber + step, 0), input.max);
  if (!input.name.endsWith(`:${amount}`)) give(input.form, `${input.name}:${amount}`);
  asked(input, amount);
}

function asked(input, amount) {
  input.value = input.defaultValue = amount;
  input.name = input.name.replace(/\d+$/, amount);
}

// A double tap splits off one model, not two, and the line's next tap starts from what is left.
function splitOff(button) {
  if (button.dataset.splits === "sent") return;
  button.dataset.splits = "sent";
  const input = button.closest(".opt-line")?.querySelector(":scope > .opt-line-head input");
  const was = Number(input?.name.split(":").at(-1));
  give(button.form, input ? button.value.replace(/^(split:.*):\d+:0$/, `$1:${was}:0`) : button.value);
  if (was > 1) asked(input, was - 1);
}

function press(button) {
  give(button.form, button.value);
  if (!button.matches(".opt")) return;
  const isTick = button.matches(".opt-tick");
  if (isTick) {
    button.value = button.value.replace(/(\d+):(\d+)$/, "$2:$1");
  } else {
    const group = button.closest(".opt-one-fold");
    for (const other of group.querySelectorAll(".opt-choice")) {
      if (other.closest(".opt-one-fold") === group) other.ariaPressed = false;
    }
  }
  button.ariaPressed = !isTick || button.ariaPressed === "false";
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("#unit-options button");
  if (!button) return;
  event.preventDefault();
  if (button.dataset.step) count(button.parentElement.querySelector("input"), Number(button.dataset.step));
  else if ("splits" in button.dataset) splitOff(button);
  else if (button.name) press(button);
  else if (document.activeElement.matches("input")) count(document.activeElement);
});

document.addEventListener("change", ({ target }) => {
  if (inOptions(target) && !putBack) count(target);
});

// Any other redraw waits for the taps, whose answers would otherwise bring this unit back.
document.addEventListener("htmx:confirm", (event) => {
  if (!isSending || event.detail.elt === pane() || event.detail.elt.id === "live") return;
  if (!event.detail.target?.matches("#live")) return;
  event.preventDefault();
  // Undo names the state that it undoes, so it is pressed again once the page shows the taps.
  if (event.detail.elt.id === "steps") heldStep = event.detail.triggeringEvent.submitter?.id;
  else heldBack = event.detail.issueRequest;
});

for (const name of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(name, ({ detail }) => {
    if (isTap(detail)) [isSending, heldBack, heldStep] = [false, null, null];
  });
}

window.addEventListener("beforeunload", (event) => {
  if (waiting.length) event.preventDefault();
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!isTap(detail) || !detail.shouldSwap) return;
  isSending = false;
  waiting.shift();
  const isRefused = detail.xhr.status !== 200;
  // Later taps were made on a page that has turned out to be wrong.
  if (isRefused) [waiting.length, heldBack, heldStep] = [0, null, null];
  if (waiting.length || heldBack) {
    detail.shouldSwap = false;
    setTimeout(waiting.length ? send : heldBack);
    if (!waiting.length) [heldBack, heldStep] = [null, null];
  } else if (pane()) {
    putBack = remember(isRefused);
  }
});

function remember(isRefused) {
  const folds = [...pane().querySelectorAll("details[id]")].map((each) => [each.id, each.open, hasProblem(each)]);
  const rulesOpen = pane().querySelector(".unit-rules")?.open;
  const active = document.activeElement;
  const typed = inOptions(active) && active.matches("input") && active.value !== active.defaultValue ? active.value : null;
  // If the control in use goes, as after a merge, the nearest thing before it takes its place.
  const controls = [...pane().querySelectorAll("#unit-options :is(button, input, summary)[id]")];
  const marks = controls.slice(0, controls.indexOf(active) + 1).reverse().map((each) => each.id);
  const top = active.getBoundingClientRect().top;
  const [paneTop, pageTop] = [pane().parentElement.scrollTop, window.scrollY];
  return () => {
    if (!pane()) return;
    for (const [id, wasOpen, hadProblem] of folds) {
      const details = document.getElementById(id);
      if (details) details.open = wasOpen || (!hadProblem && hasProblem(details));
    }
    pane().querySelector(".unit-rules")?.toggleAttribute("open", Boolean(rulesOpen));
    const scroller = pane().parentElement;
    scroller.scrollTop = paneTop;
    window.scrollTo(0, pageTop);
    const now = marks.map((id) => document.getElementById(id)).find((each) => each?.checkVisibility());
    now?.focus({ preventScroll: true });
    if (now?.id === active.id) {
      if (typed !== null) now.value = typed;
      const moved = () => now.getBoundingClientRect().top - top;
      scroller.scrollBy(0, moved());
      if (getComputedStyle(scroller).position !== "sticky") window.scrollBy(0, moved());
    }
    if (isRefused) document.querySelector("#live [role=alert]")?.scrollIntoView({ block: "center" });
  };
}

function hasProblem(details) {
  return details.querySelector(".opt-problem") !== null;
}

// On the window, so as to come after the page's own handlers, which move to a new pane's top.
window.addEventListener("htmx:afterSettle", () => {
  putBack?.();
  putBack = null;
  if (!heldStep || isSending) return;
  document.getElementById(heldStep)?.click();
  heldStep = null;
});
