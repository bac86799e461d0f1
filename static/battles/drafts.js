// What a player has typed or chosen, and not yet sent, outlives the redrawing of its panel.

import { FIELDS, isEdited } from "../site/fields.js";

const PASSING = ["csrfmiddlewaretoken", "write_key", "turn", "number", "entry"];

// What a form is for, which is the same each time that it is drawn.
export function purposeOf(form) {
  const fixed = [...form.querySelectorAll("[type=hidden]:not([data-shown-side])")].filter(({ name }) => !PASSING.includes(name));
  return JSON.stringify([form.closest("details[id]")?.id, ...fixed.map(({ value }) => value)]);
}

function keyOf(field) {
  const alike = [...field.form.elements].filter(({ name }) => name === field.name);
  return `${purposeOf(field.form)} ${field.name} ${alike.indexOf(field)} of ${alike.length}`;
}

export function carryDrafts(old, fresh) {
  const drafts = new Map([...old.querySelectorAll(FIELDS)].filter(isEdited).map((field) => [keyOf(field), field]));
  for (const field of drafts.size ? fresh.querySelectorAll(FIELDS) : []) {
    const draft = drafts.get(keyOf(field));
    // A figure that has been changed meanwhile, or a choice that has gone, overrules the draft.
    if (!draft || draft.defaultValue !== field.defaultValue) continue;
    if (field.options && ![...field.options].some(({ value }) => value === draft.value)) continue;
    Object.assign(field, { value: draft.value, checked: draft.checked });
  }
}

// Redrawing would close the keyboard, or an open list. A ticked box has neither.
export function isTyping(region) {
  const field = document.activeElement;
  return region.contains(field) && field.matches(FIELDS) && field.type !== "checkbox";
}
