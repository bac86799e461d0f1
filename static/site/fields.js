export function isEdited(field) {
  if (field.type === "checkbox" || field.type === "radio") return field.checked !== field.defaultChecked;
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((o) => o.defaultSelected));
  return field.value !== field.defaultValue;
}

export const FIELDS = "input:not([type=hidden], [readonly], [data-local]), select, textarea";

// Returns a function that puts back, by id, what has been typed outside the form that was sent.
export function keepTyping(region, sent) {
  const kept = [...region.querySelectorAll(FIELDS)].filter(
    (field) => field.id && field.form !== sent && field.type !== "file" && isEdited(field),
  );
  return () => {
    for (const { id, value, checked } of kept) Object.assign(document.getElementById(id) ?? {}, { value, checked });
  };
}

// Whether replacing this part of the page would take a field from under the player.
export function isInUse(region) {
  return [...region.querySelectorAll(FIELDS)].some((field) => field === document.activeElement || isEdited(field));
}
