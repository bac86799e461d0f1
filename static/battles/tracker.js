// The tracker: shows one panel at a time, sends taps through the queue, and keeps in step.

import { explanation } from "../site/explained.js";
import { carryDrafts, isTyping, purposeOf } from "./drafts.js";
import { Queue } from "./queue.js";

const POLL_MS = 1500;
const PATIENCE_MS = 8000;
// A turn that has only just begun was not meant to be ended: that is a double tap, or two phones.
const NEW_TURN_MS = 1200;
const DOUBLE_TAP_MS = 450;
const NO_SIGNAL = "No signal.";
const OVERTAKEN = "overtaken";

const tracker = document.getElementById("tracker");
const queue = new Queue(tracker.dataset.battle);
// Refusals that would otherwise go unread, because the page is about to load afresh.
const unread = new Queue(`${tracker.dataset.battle}:refused`);
const sentForms = new Map();
const board = () => document.getElementById("scoreboard");
const panel = () => tracker.querySelector(".panel.open");
let busy = false;
let poll;
let trouble = "";
// The trouble is no fault of any tap, and will pass.
let willPass = false;
let newTurnTimer;
let lastTap = {};

function open(slug) {
  const tabs = [...tracker.querySelectorAll("[data-opens]")];
  const chosen = tabs.find((tab) => tab.dataset.opens === slug) ?? tabs[0];
  for (const tab of tabs) {
    tab.setAttribute("aria-current", tab === chosen);
    document.getElementById(`panel-${tab.dataset.opens}`).classList.toggle("open", tab === chosen);
  }
}

function showTurn(turn) {
  board().dataset.turn = turn;
  for (const each of tracker.querySelectorAll("[data-turn-number]")) each.textContent = turn;
  for (const each of tracker.querySelectorAll(".panel")) each.classList.add("ahead");
  for (const button of tracker.querySelectorAll("[data-afresh]")) setSwitch(button, false);
  markNewTurn();
}

function showActive(side) {
  board().dataset.active = side;
  for (const each of tracker.querySelectorAll("[data-turn-of]")) each.hidden = each.dataset.turnOf !== side;
  for (const each of tracker.querySelectorAll(`[data-follows-turn][value=${side}]`)) each.checked = true;
  for (const button of tracker.querySelectorAll("[data-afresh=each-player]")) setSwitch(button, false);
  markNewTurn();
}

function markNewTurn() {
  tracker.dataset.newTurn = "";
  clearTimeout(newTurnTimer);
  newTurnTimer = setTimeout(() => delete tracker.dataset.newTurn, NEW_TURN_MS);
}

function showWaiting() {
  const count = queue.taps.length;
  const waiting = document.getElementById("waiting");
  waiting.hidden = !trouble;
  waiting.firstElementChild.textContent = count ? `${trouble} ${count} tap${count > 1 ? "s are" : " is"} waiting.` : trouble;
  // A tap that the site cannot take would hold up the rest for good.
  const discard = document.getElementById("discard");
  discard.hidden = !count || willPass;
  discard.textContent = discard.hidden ? "" : `Discard “${queue.taps[0].label}”`;
  discard.value = queue.taps[0]?.key ?? "";
  for (const button of tracker.querySelectorAll("[data-after-queue] button, [data-needs-signal] button")) {
    button.disabled = count > 0;
  }
}

function showRefusal(words) {
  const refused = document.getElementById("refused");
  refused.append(Object.assign(document.createElement("p"), { textContent: words }));
  refused.hidden = false;
}

function replace(fresh) {
  const old = document.getElementById(fresh.id);
  if (!old) return;
  if (old.matches(".open")) fresh.classList.add("open");
  for (const { id } of old.querySelectorAll("details[id][open]")) {
    fresh.querySelector(`#${CSS.escape(id)}`)?.setAttribute("open", "");
  }
  // Radio buttons marked data-local choose what is on show, and are no concern of the site's.
  for (const { id } of old.querySelectorAll("[data-local]:checked")) {
    const same = fresh.querySelector(`#${CSS.escape(id)}`);
    if (same) same.checked = true;
  }
  carryDrafts(old, fresh);
  const focused = old.contains(document.activeElement) && document.activeElement.id;
  old.replaceWith(fresh);
  // The tap that ends a game is at the foot of the panel, and what follows from it at the head.
  const news = fresh.querySelector("[data-news]");
  if (news && !old.querySelector(`[data-news=${news.dataset.news}]`)) news.scrollIntoView();
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function reload() {
  unread.taps = [...document.getElementById("refused").children].map((line) => line.textContent);
  location.replace(tracker.dataset.url);
}

function update(parts) {
  const fresh = parts.getElementById("scoreboard");
  if (fresh.dataset.shape !== board().dataset.shape) return reload();
  if (["turn", "active"].some((name) => fresh.dataset[name] !== board().dataset[name])) markNewTurn();
  for (const part of [...parts.children]) {
    const old = document.getElementById(part.id);
    if (old && !isTyping(old)) replace(part);
  }
}

async function ask(url, seen, options = {}, giveUp = new AbortController()) {
  const address = new URL(url, location);
  address.searchParams.set("panel", panel().dataset.panel);
  if (seen) address.searchParams.set("seen", seen);
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const reply = await fetch(address, { ...options, headers: { "HX-Request": "true" }, signal: giveUp.signal });
    const text = await reply.text();
    trouble = explanation(reply.status, reply.headers.get("Content-Type"), text);
    willPass = Boolean(trouble);
    if (willPass) return null;
    const template = Object.assign(document.createElement("template"), { innerHTML: text });
    const parts = template.content.getElementById("scoreboard") && template.content;
    if (parts || reply.status === 204) trouble = "";
    else trouble = reply.status >= 500 ? "The site has a fault; trying again." : "This page is out of date: reload it.";
    return parts;
  } catch {
    if (giveUp.signal.reason !== OVERTAKEN) [trouble, willPass] = [NO_SIGNAL, true];
    return null;
  } finally {
    clearTimeout(timer);
  }
}

async function send(tap) {
  const body = new URLSearchParams(tap.fields);
  body.set("write_key", tap.key);
  body.set("csrfmiddlewaretoken", tracker.querySelector("[name=csrfmiddlewaretoken]")?.value ?? "");
  const parts = await ask(tap.url, "", { method: "POST", body });
  if (!parts) return false;
  const { refusal } = parts.getElementById("scoreboard").dataset;
  const form = sentForms.get(tap.key);
  if (refusal) showRefusal(`“${tap.label}” was not saved. ${refusal}`);
  else form?.reset();
  sentForms.delete(tap.key);
  queue.remove(tap.key);
  // An answer that predates a waiting tap would wipe that tap off the screen.
  if (!queue.taps.length && new URL(tap.url, location).search === new URL(tracker.dataset.url, location).search) update(parts);
  return true;
}

async function sync() {
  // A tap waits for no poll, whose answer would be out of date anyway.
  if (queue.taps.length) poll?.abort(OVERTAKEN);
  if (busy) return;
  busy = true;
  try {
    if (!queue.taps.length && !document.hidden) {
      const shown = panel().dataset.version ?? board().dataset.version;
      poll = new AbortController();
      const parts = await ask(tracker.dataset.url, isTyping(panel()) ? board().dataset.version : shown, {}, poll);
      if (parts && !queue.taps.length) update(parts);
    }
    while (queue.taps.length && (await send(queue.taps[0]))) showWaiting();
  } finally {
    busy = false;
    showWaiting();
  }
}

function setSwitch(button, isOn) {
  if (button.getAttribute("aria-pressed") === String(isOn)) return;
  button.setAttribute("aria-pressed", isOn);
  if (!button.closest("[data-choice]")) button.value = { true: "false", false: "true" }[button.value] ?? button.value;
}

function answerAtOnce(form, button) {
  const group = button?.closest("[data-choice]");
  if (group) {
    for (const each of group.querySelectorAll("[aria-pressed]")) each.setAttribute("aria-pressed", each === button);
  } else if (button?.hasAttribute("aria-pressed")) {
    setSwitch(button, button.getAttribute("aria-pressed") !== "true");
  }
  button?.classList.add("waiting");
  // Until the site numbers the next use, this does, or a second would be taken for the first.
  if ("repeats" in form.dataset) form.elements.number.value = Number(form.elements.number.value) + 1;
  if (form.dataset.presses) setSwitch(document.getElementById(form.dataset.presses), true);
  if ("endsTurn" in form.dataset) passTurn();
}

function passTurn() {
  const { turn, lastSureTurn, first, active } = board().dataset;
  const isHalfway = active && active === first;
  if (!isHalfway && Number(turn) >= Number(lastSureTurn)) return;
  if (!isHalfway) showTurn(Number(turn) + 1);
  if (active) showActive(active === "A" ? "B" : "A");
}

// The answer can arrive between the halves of a double tap, and put a new Undo or Roll under the finger.
function isDoubleTap(form, button) {
  if (!button || button.hasAttribute("aria-pressed")) return false;
  const before = lastTap;
  lastTap = { what: purposeOf(form) + button.textContent, at: performance.now() };
  return before.what === lastTap.what && lastTap.at - before.at < DOUBLE_TAP_MS;
}

tracker.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!("tap" in form.dataset)) return;
  event.preventDefault();
  if ("endsTurn" in form.dataset ? "newTurn" in tracker.dataset : isDoubleTap(form, button)) return;
  // Safari leaves the focus in a field when a button is tapped, and that would hold the answer back.
  if (isTyping(tracker)) document.activeElement.blur();
  for (const field of form.querySelectorAll("[data-shown-turn]")) field.value = board().dataset.turn;
  for (const field of form.querySelectorAll("[data-shown-side]")) field.value = board().dataset.active || field.value;
  const fields = [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken");
  if (button?.name) fields.push([button.name, button.value]);
  const label = (button?.getAttribute("aria-label") ?? button?.textContent ?? "A tap").trim().replace(/\s+/g, " ");
  sentForms.set(queue.add(form.getAttribute("action"), fields, label), form);
  const refused = document.getElementById("refused");
  refused.replaceChildren();
  refused.hidden = true;
  answerAtOnce(form, button);
  showWaiting();
  sync();
});

tracker.addEventListener("click", (event) => {
  const tab = event.target.closest("[data-opens]");
  if (!tab) return;
  event.preventDefault();
  history.replaceState(null, "", `#${tab.dataset.opens}`);
  open(tab.dataset.opens);
  if (tracker.getBoundingClientRect().top < 0) tracker.scrollIntoView();
  sync();
});

document.getElementById("discard").addEventListener("click", ({ target }) => {
  queue.remove(target.value);
  // What was shown in advance for that tap must go too.
  reload();
});

// A reloaded page has not heard of the turns that were ended by waiting taps.
for (const { kind, turn, wiped_out } of queue.taps.map((tap) => Object.fromEntries(tap.fields))) {
  const { first, active } = board().dataset;
  const awaited = active && active === first ? "end-player-turn" : "end-turn";
  if (kind === awaited && !wiped_out && turn === board().dataset.turn) passTurn();
}
unread.taps.forEach(showRefusal);
unread.taps = [];
const named = location.hash.slice(1);
tracker.classList.add("tabbed");
open(named);
document.getElementById(named)?.setAttribute("open", "");
addEventListener("online", sync);
document.addEventListener("visibilitychange", sync);
setInterval(sync, POLL_MS);
if (queue.taps.length) sync();
