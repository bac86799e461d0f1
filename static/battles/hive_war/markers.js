// Placing markers by hand. Every gesture only fills in the card's plain form, and then sends it.

import { holdPolls, mapSvg, ontoTable, snap, tableSize, toInches, toUnits } from "../map-canvas.js";

const STEP = 0.5;
const TURN = 15;
const DRAG_FROM = 4; // pixels
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const markerForm = () => document.getElementById("place");
const card = () => document.getElementById("in-hand");

function spot() {
  const { x, y } = markerForm().elements;
  return x.value && y.value ? [Number(x.value), Number(y.value)] : tableSize(mapSvg()).map((side) => side / 2);
}

// The ring shows where the form's figures would put the marker, and its dot which way it would face.
function preview() {
  const ring = mapSvg().querySelector("[data-held]");
  const [x, y] = toUnits(mapSvg(), spot());
  ring.setAttribute("transform", `translate(${x} ${y}) rotate(${markerForm().elements.facing?.value || 0})`);
  ring.removeAttribute("display");
}

function moveTo(point) {
  const { x, y, level } = markerForm().elements;
  [x.value, y.value] = ontoTable(mapSvg(), point);
  // The server knows which floors the new spot has.
  if (level) level.value = "";
  preview();
}

function turnTo(degrees) {
  markerForm().elements.facing.value = (snap(degrees, 5) + 360) % 360;
  preview();
}

function follow(event, what) {
  const point = toInches(mapSvg(), event);
  if (what === "marker") return moveTo(point.map((inches) => snap(inches, STEP)));
  const [x, y] = spot();
  turnTo((Math.atan2(point[0] - x, y - point[1]) * 180) / Math.PI);
}

// A save that could not be redone waits for its button.
function send(form) {
  if (card().hasAttribute("data-final")) form.querySelector("button").focus();
  else form.requestSubmit();
}

function toggleRuin(form, ruin) {
  const field = form.elements.ruins;
  const chosen = field.value.match(/\d+/g) ?? [];
  const others = chosen.filter((number) => number !== ruin);
  const most = Number(form.dataset.ruins);
  const next = most > 1 && chosen.includes(ruin) ? others : [...others.slice(0, most - 1), ruin];
  field.value = next.join(", ");
  for (const shape of mapSvg().querySelectorAll("[data-ruin]")) {
    shape.setAttribute("stroke-width", next.includes(shape.dataset.ruin) ? 3 : 0);
  }
  send(form);
}

let drag = null;
let wasDragged = false;

document.addEventListener("pointerdown", (event) => {
  const handle = event.target.closest("[data-drag]");
  wasDragged = false;
  if (!handle || !markerForm() || !event.isPrimary || event.button) return;
  drag = { what: handle.dataset.drag, x: event.clientX, y: event.clientY };
  holdPolls(true);
});

// Safari ignores touch-action on the parts of an SVG.
document.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });

document.addEventListener("pointermove", (event) => {
  if (!drag || !event.isPrimary) return;
  wasDragged ||= Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > DRAG_FROM;
  if (wasDragged) follow(event, drag.what);
});

for (const name of ["pointerup", "pointercancel"]) {
  document.addEventListener(name, () => {
    if (!drag) return;
    drag = null;
    holdPolls(false);
    if (wasDragged && name === "pointerup") send(markerForm());
  });
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (wasDragged || !card() || !mapSvg()?.contains(target) || target.dataset.drag === "arc") return;
  const ruins = card().querySelector("[data-ruins]");
  if (target.dataset.ruin && ruins) {
    toggleRuin(ruins, target.dataset.ruin);
  } else if (target.dataset.hold) {
    htmx.ajax("get", `${card().dataset.here}?${target.dataset.hold}`, "#live");
  } else if (markerForm()) {
    follow(event, "marker");
    send(markerForm());
  }
});

let wasOnMap = false;

document.addEventListener("keydown", (event) => {
  const form = markerForm();
  if (!form || !event.target.matches(".map-window") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) {
    const reach = event.shiftKey ? 6 * STEP : STEP;
    moveTo(spot().map((inches, axis) => snap(inches + ARROWS[event.key][axis] * reach, 0.01)));
  } else if (event.key.toLowerCase() === "r" && form.elements.facing) {
    turnTo(Number(form.elements.facing.value) + (event.shiftKey ? -TURN : TURN));
  } else if (event.key === "Enter") {
    send(form);
  } else {
    return;
  }
  event.preventDefault();
});

document.addEventListener("input", ({ target }) => {
  if (target.form && target.form === markerForm()) preview();
});

document.addEventListener("htmx:beforeSwap", () => {
  wasOnMap = document.activeElement.matches(".map-window");
});

function ready() {
  for (const hint of document.querySelectorAll(".by-hand")) hint.hidden = false;
  if (wasOnMap) document.querySelector(".map-window")?.focus({ preventScroll: true });
}

document.addEventListener("htmx:afterSwap", ready);
ready();
