// A piece as it is being changed: its drawing, its handles, and what dragging each of them does.

import { clamp, mapSvg, ontoTable, pixelsPerInch, snap, tableSize, toUnits } from "./map-canvas.js";

const THINNEST = 0.25;
// In pixels. Handles stand clear of the piece, so that a thin one can still be dragged.
const STAND_OFF = 24;
const FINGER = 20;
const CORNERS = [[1, 1], [-1, 1], [1, -1], [-1, -1]];

let sides = { turn: -1, size: CORNERS[0] };

export const gripOf = (id) => document.getElementById(`grip-${id}`);
export const asDrawn = (grip) => JSON.parse(grip.dataset.grip);

// The theatre's steps, in inches and degrees.
export function steps() {
  const { step, turn, keyStep, keyTurn, square } = document.getElementById("map-writes").dataset;
  return { step: +step, turn: +turn, keyStep: +keyStep, keyTurn: +keyTurn, isSquare: square !== undefined };
}

// A square piece that has turned goes back on the grid: by its edges, but a thin one by its middle.
export function linedUp({ x, y, width, depth, angle }) {
  const { step, isSquare } = steps();
  if (!isSquare) return { angle };
  const [across, down] = turned([width / 2, depth / 2], angle).map((half) => snap(Math.abs(half), 0.005));
  const onGrid = (middle, half) => (2 * half <= step ? snap(middle, step) : snap(middle - half, step) + half);
  return { x: onGrid(x, across), y: onGrid(y, down), angle };
}

// Larger by so much. A square piece grows right and down the table, however it is turned.
export function stretched(piece, dx, dy) {
  if (!steps().isSquare) return { width: piece.width + dx, depth: piece.depth + dy };
  const [more, deeper] = piece.angle % 180 ? [dy, dx] : [dx, dy];
  const [width, depth] = [piece.width + more, piece.depth + deeper];
  return Math.min(width, depth) < THINNEST ? {} : { width, depth, x: piece.x + dx / 2, y: piece.y + dy / 2 };
}

function turned([x, y], degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [x * cos - y * sin, x * sin + y * cos];
}

// The piece within what its form would take.
export function fitted(piece) {
  const svg = mapSvg();
  const [x, y] = ontoTable(svg, [piece.x, piece.y]).map((value) => snap(value, 0.01));
  const side = (length) => clamp(snap(length, 0.01), THINNEST, Math.max(...tableSize(svg)));
  return { ...piece, x, y, width: side(piece.width), depth: side(piece.depth), angle: snap((piece.angle + 360) % 360, 0.01) };
}

// Each takes the piece as it was, and the pointer's first and present places in inches.
export const DRAGS = {
  // A square piece goes by whole steps, so that it still meets the pieces that it was laid with.
  move(piece, from, to) {
    const { step, isSquare } = steps();
    const moved = (at, by) => (isSquare && !piece.isMarker ? at + snap(by, step) : snap(at + by, step));
    return { x: moved(piece.x, to[0] - from[0]), y: moved(piece.y, to[1] - from[1]) };
  },
  turn(piece, from, to) {
    const bearing = ([x, y]) => (Math.atan2(y - piece.y, x - piece.x) * 180) / Math.PI;
    return linedUp({ ...piece, angle: snap(piece.angle + bearing(to) - bearing(from), steps().turn) });
  },
  // The opposite corner stays where it is.
  size(piece, from, to) {
    const [right, low] = turned([from[0] - piece.x, from[1] - piece.y], -piece.angle).map((each) => (each < 0 ? -1 : 1));
    const [across, down] = turned([to[0] - from[0], to[1] - from[1]], -piece.angle);
    const { step } = steps();
    // A side that is hardly pulled keeps its length, even one that is no whole number of steps.
    const pulled = (side, by) => (Math.abs(by) < step / 2 ? side : Math.max(Math.min(step, side), snap(side + by, step)));
    const [width, depth] = [pulled(piece.width, right * across), pulled(piece.depth, low * down)];
    const [dx, dy] = turned([(right * (width - piece.width)) / 2, (low * (depth - piece.depth)) / 2], piece.angle);
    return { width, depth, x: piece.x + dx, y: piece.y + dy };
  },
};

// Stretches the server's drawing of the piece to fit, until its new one arrives.
export function showAs(piece) {
  const [svg, grip] = [mapSvg(), gripOf(piece.id)];
  const drawn = asDrawn(grip);
  const [[x, y], [oldX, oldY]] = [piece, drawn].map((each) => toUnits(svg, [each.x, each.y]));
  const transform = `translate(${x} ${y}) rotate(${piece.angle}) scale(${piece.width / drawn.width} ${piece.depth / drawn.depth})
    rotate(${-drawn.angle}) translate(${-oldX} ${-oldY})`;
  const drawing = piece.isMarker ? `[data-marker="${piece.number}"]` : `[data-piece="${CSS.escape(piece.id)}"]`;
  for (const part of [grip, ...svg.querySelectorAll(drawing)]) part.setAttribute("transform", transform);
}

function add(parent, tag, attributes) {
  const child = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  return child;
}

// The handles are moved and never remade, since a touch ends with the element that it began on.
export function showHandles(piece, isDragging) {
  const svg = mapSvg();
  if (!piece) return svg.querySelector(".handles")?.remove();
  const group = svg.querySelector(".handles") ?? makeHandles(svg);
  const perInch = pixelsPerInch(svg);
  const [x, y] = toUnits(svg, [piece.x, piece.y]);
  // A marker is drawn larger than its base, so its outline stands off to be seen.
  const [across, down] = [piece.width, piece.depth].map((side) => (side * perInch) / 2 + (piece.isMarker ? FINGER / 2 : 0));
  // Inside the group a unit is a pixel, at any zoom.
  group.setAttribute("transform", `translate(${x} ${y}) rotate(${piece.angle}) scale(${svg.dataset.scale / perInch})`);
  const [outline, turn, size] = group.children;
  const turnAt = (way) => [0, way * (down + STAND_OFF)];
  const sizeAt = ([right, low]) => [right * (across + STAND_OFF / Math.SQRT2), low * (down + STAND_OFF / Math.SQRT2)];
  const offTable = (pixels) => {
    const [dx, dy] = turned(pixels, piece.angle);
    const point = [piece.x + dx / perInch, piece.y + dy / perInch];
    return Math.hypot(...ontoTable(svg, point).map((value, axis) => value - point[axis]));
  };
  const handiest = (ways, at) => ways.reduce((best, way) => (offTable(at(way)) < offTable(at(best)) ? way : best));
  // A handle changes sides rather than leave the picture, but never in mid-drag.
  if (!isDragging) sides = { turn: handiest([-1, 1], turnAt), size: handiest(CORNERS, sizeAt) };
  const [right, low] = sides.size;
  const stalks = `M0 ${sides.turn * down}L${turnAt(sides.turn)} M${right * across} ${low * down}L${sizeAt(sides.size)}`;
  group.classList.toggle("is-marker", Boolean(piece.isMarker));
  outline.setAttribute("d", `M${-across} ${-down}H${across}V${down}H${-across}Z ${piece.isMarker ? "" : stalks}`);
  turn.setAttribute("transform", `translate(${turnAt(sides.turn)})`);
  size.setAttribute("transform", `translate(${sizeAt(sides.size)})`);
}

function makeHandles(svg) {
  const group = add(svg, "g", { class: "handles", "aria-hidden": true });
  add(group, "path", { "data-in-focus": "" });
  const marks = { turn: ["circle", { r: 7 }], size: ["rect", { x: -6, y: -6, width: 12, height: 12 }] };
  for (const [name, mark] of Object.entries(marks)) {
    const handle = add(group, "g", {});
    add(handle, ...mark);
    add(handle, "circle", { r: FINGER, "data-handle": name });
  }
  return group;
}
