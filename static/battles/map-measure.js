// Two taps on the map fill in the Measure form. A third starts again, unless it drags an end.

import "./asking.js";
import { holdPolls, mapSvg, ontoTable, snap, toInches, toUnits } from "./map-canvas.js";

const form = () => document.getElementById("measure");
const fields = (end) => ["x", "y"].map((axis) => form().elements[`${end}_${axis}`]);
const isSet = (end) => fields(end).every((field) => field.value !== "");

// Setting the default too keeps the page from taking it for half-finished typing.
function set(end, point) {
  fields(end).forEach((field, axis) => (field.value = field.defaultValue = point[axis]));
}

const pointOf = (event) => ontoTable(mapSvg(), toInches(mapSvg(), event)).map((value) => snap(value, 0.1));
const send = () => htmx.trigger(form(), "change");

let dragged = null;
let wasDragged = false;

document.addEventListener("click", (event) => {
  if (wasDragged || !event.target.closest(".map-window svg")) return;
  const end = isSet("from") && !isSet("to") ? "to" : "from";
  set(end, pointOf(event));
  if (end === "from") set("to", ["", ""]);
  send();
});

document.addEventListener("pointerdown", (event) => {
  wasDragged = false;
  dragged = event.target.closest("[data-end]");
  holdPolls(Boolean(dragged));
});

document.addEventListener("pointermove", (event) => {
  if (!dragged?.isConnected) return;
  const point = pointOf(event);
  const disc = dragged.querySelector("circle");
  const [x, y] = toUnits(mapSvg(), point);
  dragged.setAttribute("transform", `translate(${x - disc.getAttribute("cx")} ${y - disc.getAttribute("cy")})`);
  set(dragged.dataset.end, point);
  wasDragged = true;
});

for (const name of ["pointerup", "pointercancel"]) {
  document.addEventListener(name, () => {
    if (dragged && wasDragged) send();
    dragged = null;
    holdPolls(false);
  });
}

document.addEventListener("touchmove", (event) => dragged && event.preventDefault(), { passive: false });
