// A tap on the Sight map adds a model to the unit being placed, or takes the tapped one off.

import "../asking.js";
import { mapSvg, ontoTable, snap, toInches } from "../map-canvas.js";

const form = () => document.getElementById("helper");
const field = (letter) => form().elements[`${letter}_at`];
const places = (letter) => field(letter).value.replace(/\s*,\s*/g, ",").split(/[\s;]+/).filter(Boolean);

// Setting the default too keeps the page from taking it for half-finished typing.
function set(letter, list) {
  field(letter).value = field(letter).defaultValue = list.join("; ");
}

function add(event) {
  const letter = form().elements.placing.value;
  if (places(letter).length >= Number(document.getElementById("placing").dataset.most)) return;
  const point = ontoTable(mapSvg(), toInches(mapSvg(), event)).map((value) => snap(value, 0.1));
  set(letter, [...places(letter), point.join(",")]);
}

// Later models move up a number, and their ticks go with them.
function remove(letter, number) {
  set(letter, places(letter).filter((_, index) => index + 1 !== number));
  const ticks = [...form().querySelectorAll(`[name="${letter}_screened"]`)];
  ticks.slice(number - 1).forEach((tick, index) => (tick.checked = ticks[number + index]?.checked ?? false));
}

document.addEventListener("click", (event) => {
  if (!event.target.closest(".map-window svg")) return;
  const model = event.target.closest("[data-model]");
  if (model) {
    const [letter, number] = model.dataset.model.split(" ");
    remove(letter, Number(number));
    model.remove();
  } else add(event);
  htmx.trigger(form(), "change");
});
