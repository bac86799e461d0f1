// When a swap, a poll or the tracker redraws the control that has the focus, its new self gets it.

const CONTROLS = "a[href], button, input:not([type=hidden]), select, textarea, summary, [tabindex]";
const NEIGHBOURS = 40;

const controls = () => [...document.querySelectorAll(CONTROLS)];
let held = null;
let byKeyboard = false;

// What a control is, which is the same each time that it is drawn.
function nameOf(control) {
  const words = control.getAttribute("aria-label") ?? control.textContent.trim().slice(0, 80);
  return control.id || JSON.stringify([control.closest("[id]")?.id, control.tagName, control.name, words]);
}

// Controls that are alike are told apart by their order.
function named(all) {
  const counts = new Map();
  return all.map((control) => {
    const name = nameOf(control);
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return [`${name} ${counts.get(name)}`, control];
  });
}

document.addEventListener("focusin", ({ target }) => {
  const all = controls();
  const names = named(all.slice(0, all.indexOf(target) + 1)).map(([name]) => name);
  held = { control: target, names: names.slice(-NEIGHBOURS).reverse() };
});

document.addEventListener("keydown", () => (byKeyboard = true), true);
document.addEventListener("pointerdown", ({ target }) => {
  byKeyboard = false;
  // On a phone, giving a field the focus again would bring the keyboard back.
  if (!held?.control.contains(target) || held.control.matches("input, select, textarea")) held = null;
}, true);

new MutationObserver(() => {
  if (!held || held.control.isConnected || document.activeElement !== document.body) return;
  const { control, names } = held;
  held = null;
  if (!byKeyboard && control.matches("input, select, textarea")) return;
  const now = new Map(named(controls()));
  // If the control has gone, Tab carries on from the nearest one before it.
  for (const name of byKeyboard ? names : names.slice(0, 1)) {
    now.get(name)?.focus({ preventScroll: true });
    if (document.activeElement !== document.body) return;
  }
}).observe(document.body, { childList: true, subtree: true });
