// The Terrain page by mouse, touch and keyboard. A change shows at once and is saved in its turn.

import { mapSvg, toInches } from "./map-canvas.js";
import { DRAGS, asDrawn, fitted, gripOf, linedUp, showAs, showHandles, steps, stretched } from "./map-handles.js";

const PAUSE = 250;
const SLOP = 4;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FIELDS = ["name", "x", "y", "angle", "width", "depth", "levels", "number", "rating"];

const writes = () => document.getElementById("map-writes");
const pieceForm = () => document.getElementById("piece-form");

let chosen = pieceForm()?.dataset.for ?? "";
// By id: the pieces that are ahead of the page, and which of those are still to be sent.
const drafts = new Map();
const unsent = new Set();
let drag = null;
let isAsking = false;
let isBehind = false;
let timer;

const pieceNow = (id) => drafts.get(id) ?? (gripOf(id) ? asDrawn(gripOf(id)) : null);

function draw() {
  if (!mapSvg()) return;
  for (const draft of drafts.values()) if (gripOf(draft.id)) showAs(draft);
  for (const grip of document.querySelectorAll(".grip")) grip.setAttribute("aria-current", grip === gripOf(chosen));
  for (const hint of document.querySelectorAll(".for-script")) hint.hidden = false;
  showHandles(gripOf(chosen) && pieceNow(chosen), drag?.hasMoved);
}

function choose(id) {
  isBehind ||= id !== chosen;
  chosen = id;
  draw();
}

function edit(id, changes) {
  const draft = fitted({ ...pieceNow(id), ...changes });
  // A marker outlasts being put back, so a later move must not be sent as another removal.
  if (draft.isMarker && !changes.action) delete draft.action;
  drafts.set(id, draft);
  unsent.add(id);
  if (pieceForm()?.dataset.for === id) {
    for (const name of Object.keys(changes)) {
      const field = pieceForm().elements[name];
      // With the default set too, the page does not take it for half-finished typing.
      if (field && FIELDS.includes(name)) field.value = field.defaultValue = draft[name];
    }
  }
  draw();
}

function catchUpSoon() {
  clearTimeout(timer);
  timer = setTimeout(catchUp, PAUSE);
}

// One request at a time, so that each change is sent with the version that the last one made.
async function catchUp() {
  if (isAsking || drag || !writes() || !(unsent.size || isBehind)) return;
  const [source, [id]] = [writes(), unsent];
  const request = { source, target: "#live" };
  isAsking = true;
  isBehind = false;
  unsent.delete(id);
  try {
    if (id) {
      const draft = drafts.get(id);
      const values = { action: draft.action ?? "change", piece: id, seen: draft.version };
      for (const name of FIELDS) values[name] = draft[name];
      await htmx.ajax("POST", source.getAttribute("action"), { ...request, values });
    } else {
      const address = source.dataset.page + (chosen && `?piece=${encodeURIComponent(chosen)}`);
      await htmx.ajax("GET", address, { ...request, source: document.getElementById("live") });
    }
  } catch {
    // live.js has said that it was not saved. The draft stays on the map for its Try again.
  }
  isAsking = false;
  catchUp();
}

// A piece's version counts its changes. A marker's is its theatre's own, so the answer is read for it.
function versionAfter(draft, sent, answer) {
  const grip = draft.isMarker && new DOMParser().parseFromString(answer, "text/html").getElementById(`grip-${draft.id}`);
  return grip ? asDrawn(grip).version : Number(sent.get("seen")) + 1;
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap) return;
  const { elt, verb, formData } = detail.requestConfig;
  const isPoll = elt.matches("[data-poll]");
  const sent = verb === "post" && elt.id === "map-writes" ? formData.get("piece") : null;
  if (detail.xhr.status >= 400) {
    drag = null;
    unsent.delete(sent);
    drafts.delete(sent);
    return;
  }
  if (drafts.has(sent)) drafts.get(sent).version = versionAfter(drafts.get(sent), formData, detail.serverResponse);
  const isOurs = sent !== null || elt.id === "live";
  const isOvertaken = isOurs && (isBehind || (sent && sent !== chosen && formData.get("action") === "change"));
  if (drag || isOvertaken || ((isOurs || isPoll) && unsent.size) || (isPoll && (isAsking || isBehind))) {
    detail.shouldSwap = false;
    isBehind ||= !isPoll && !unsent.size;
  } else {
    for (const id of drafts.keys()) if (!unsent.has(id)) drafts.delete(id);
  }
});

function bringIntoView() {
  gripOf(chosen)?.focus({ preventScroll: true });
  gripOf(chosen)?.scrollIntoView({ block: "center", inline: "center" });
}

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  chosen = pieceForm()?.dataset.for ?? "";
  draw();
  if (["map-add", "map-undo"].includes(detail.requestConfig?.elt.id)) bringIntoView();
});
document.addEventListener("map:shown", draw);
window.addEventListener("resize", draw);
window.addEventListener("beforeunload", (event) => unsent.size && event.preventDefault());

// A finger drags only the chosen piece, so that it can still scroll a map full of terrain.
document.addEventListener("pointerdown", (event) => {
  const [grip, handle] = [event.target.closest(".grip"), event.target.closest("[data-handle]")];
  if (!event.isPrimary || event.button !== 0 || !(grip || handle)) return;
  const id = handle ? chosen : asDrawn(grip).id;
  if (event.pointerType === "touch" && id !== chosen) return;
  const from = toInches(mapSvg(), event);
  drag = { how: DRAGS[handle?.dataset.handle ?? "move"], piece: pieceNow(id), from, start: event, hasMoved: false };
  choose(id);
});

document.addEventListener("pointermove", (event) => {
  if (!drag || !event.isPrimary) return;
  drag.hasMoved ||= Math.hypot(event.clientX - drag.start.clientX, event.clientY - drag.start.clientY) > SLOP;
  if (drag.hasMoved) edit(drag.piece.id, drag.how(drag.piece, drag.from, toInches(mapSvg(), event)));
});

let endedDrag = false;
for (const name of ["pointerup", "pointercancel"]) {
  document.addEventListener(name, () => {
    endedDrag = Boolean(drag);
    drag = null;
    if (endedDrag) catchUp();
  });
}

document.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });
document.addEventListener("dragstart", (event) => drag && event.preventDefault());

document.addEventListener("click", (event) => {
  const [grip, link] = [event.target.closest(".grip"), event.target.closest("[data-choose]")];
  if (!writes() || !(link || event.target.closest(".map-window svg"))) return;
  event.preventDefault();
  // A click without a pointer is the Enter key.
  if (endedDrag && event.detail) return;
  choose(link?.dataset.choose ?? (grip ? asDrawn(grip).id : ""));
  if (link) bringIntoView();
  catchUp();
});

function changeFor({ key, shiftKey }, piece) {
  if (key === "Delete" || key === "Backspace") return { action: "remove" };
  if (piece.isMarker && (shiftKey || !(key in ARROWS))) return null;
  const { keyStep, keyTurn } = steps();
  if (key.toLowerCase() === "r") return linedUp({ ...piece, angle: piece.angle + (shiftKey ? -keyTurn : keyTurn) });
  if (!(key in ARROWS)) return null;
  const [dx, dy] = ARROWS[key].map((way) => way * keyStep);
  return shiftKey ? stretched(piece, dx, dy) : { x: piece.x + dx, y: piece.y + dy };
}

document.addEventListener("keydown", (event) => {
  if (!event.target.closest(".map-window") || event.ctrlKey || event.metaKey || event.altKey || drag) return;
  const grip = event.target.closest(".grip");
  const piece = pieceNow(grip ? asDrawn(grip).id : chosen);
  const changes = piece && changeFor(event, piece);
  if (!changes && event.key !== "Escape") return;
  event.preventDefault();
  choose(changes ? piece.id : "");
  if (changes) edit(piece.id, changes);
  catchUpSoon();
});

// The form joins the same queue, so it cannot cross with a drag that is still on its way.
function takeForm(form) {
  const fields = FIELDS.map((name) => form.elements[name]).filter(Boolean);
  edit(form.dataset.for, Object.fromEntries(fields.map(({ name, type, value }) => [name, type === "number" && value !== "" ? Number(value) : value])));
}

document.addEventListener("change", ({ target: { form } }) => {
  if (!form || form !== pieceForm() || !form.checkValidity() || "unsaved" in form.dataset) return;
  takeForm(form);
  catchUpSoon();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form !== pieceForm()) return;
  event.preventDefault();
  if (event.submitter?.value === "remove") edit(form.dataset.for, { action: "remove" });
  else takeForm(form);
  catchUp();
});

draw();
