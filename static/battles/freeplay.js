// The VP boxes of the Score panel always show the turn on the scoreboard, signal or no signal.

import { isEdited } from "../site/fields.js";

const tracker = document.getElementById("tracker");
const boxes = (region) => [...region.querySelectorAll(".objective-vp [name=vp]")];

// Setting the default too keeps the tracker from taking it for half-finished typing.
function show(box, vp) {
  box.value = box.defaultValue = vp;
}

function clearIfAhead() {
  if (tracker.querySelector("#panel-turn.ahead")) for (const box of boxes(tracker)) show(box, "");
}

// Before the tracker ends the turn: a figure typed and not yet set belongs to this one.
function setTyped(event) {
  if (!("endsTurn" in event.target.dataset)) return;
  for (const box of boxes(tracker).filter(isEdited)) {
    if (!box.reportValidity()) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    box.form.requestSubmit(box.form.querySelector("button"));
  }
}

tracker.addEventListener("submit", setTyped, { capture: true });
tracker.addEventListener("submit", ({ target: form, submitter: button }) => {
  const side = form.closest(".objective-side");
  if (!side) return;
  const [box] = boxes(side);
  show(box, button?.value || box.value);
});
new MutationObserver(clearIfAhead).observe(tracker, { subtree: true, attributeFilter: ["data-turn"] });
clearIfAhead();
