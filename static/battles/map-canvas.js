// A map on a page: zoom that outlasts swaps, and the sums between the screen and the table.

const ZOOMS = [1, 2, 3.5, 6];
const numbers = (text) => text.split(" ").map(Number);
const mapWindow = () => document.querySelector(".map-window");

export const mapSvg = () => document.querySelector(".map-window svg");
export const tableSize = (svg) => numbers(svg.dataset.table);

// Where a pointer is, as [x, y] in inches from the table's top-left corner. It may be off the table.
export function toInches(svg, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  const [left, top] = numbers(svg.dataset.origin);
  return [(x - left) / svg.dataset.scale, (y - top) / svg.dataset.scale];
}

// A place on the table in the picture's own units, for drawing there.
export function toUnits(svg, [x, y]) {
  const [left, top] = numbers(svg.dataset.origin);
  return [left + x * svg.dataset.scale, top + y * svg.dataset.scale];
}

export const pixelsPerInch = (svg) => svg.getScreenCTM().a * svg.dataset.scale;
export const snap = (value, step) => Number((Math.round(value / step) * step).toFixed(2));
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
export const ontoTable = (svg, point) => point.map((value, axis) => clamp(value, 0, tableSize(svg)[axis]));

// While held, a poll's answer is dropped, so that nothing is replaced under a finger.
let isHeld = false;
export function holdPolls(hold) {
  isHeld = hold;
}

let zoom = 0;
let scrolled = [0, 0];

function show() {
  const window_ = mapWindow();
  if (!window_) return;
  window_.style.setProperty("--zoom", ZOOMS[zoom]);
  window_.scrollTo(...scrolled);
  document.querySelector(".map-zoom").hidden = false;
  document.getElementById("zoom-out").disabled = zoom === 0;
  document.getElementById("zoom-in").disabled = zoom === ZOOMS.length - 1;
  document.dispatchEvent(new Event("map:shown"));
}

// Zooming closes in on whatever is marked data-in-focus, or else on the middle of the view.
function zoomBy(step) {
  const window_ = mapWindow();
  const whole = mapSvg().getBoundingClientRect();
  const part = (window_.querySelector("[data-in-focus]") ?? window_).getBoundingClientRect();
  const across = (part.x + part.width / 2 - whole.x) / whole.width;
  const down = (part.y + part.height / 2 - whole.y) / whole.height;
  zoom = clamp(zoom + step, 0, ZOOMS.length - 1);
  show();
  window_.scrollTo(across * window_.scrollWidth - window_.clientWidth / 2, down * window_.scrollHeight - window_.clientHeight / 2);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-zoom]");
  if (!button) return;
  zoomBy(Number(button.dataset.zoom));
  // A disabled button cannot keep the focus.
  if (button.disabled) document.querySelector("[data-zoom]:enabled").focus({ preventScroll: true });
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (isHeld && detail.requestConfig.elt.matches("[data-poll]")) detail.shouldSwap = false;
  const window_ = mapWindow();
  if (window_) scrolled = [window_.scrollLeft, window_.scrollTop];
});

document.addEventListener("htmx:afterSwap", show);
show();
