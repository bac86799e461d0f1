// Fills a contest from a roster's unit, and says who would control: at once, and with no signal.

const tracker = document.getElementById("tracker");
const fieldsOf = (side) => [...side.querySelectorAll("[data-group]")].map((row) => [...row.querySelectorAll("input")]);

function fill(select) {
  const { figures } = select.selectedOptions[0].dataset;
  if (!figures) return;
  const side = select.closest("[data-side]");
  const groups = JSON.parse(figures);
  fieldsOf(side).forEach((row, at) => row.forEach((field, column) => (field.value = groups[at]?.[column] ?? 0)));
  side.querySelector("details").open = groups.length > 1;
}

function weigh(side) {
  const groups = fieldsOf(side).map((row) => row.map(({ value }) => Number(value)));
  const isThere = groups.some(([models]) => models > 0);
  const strength = groups.reduce((sum, [models, line, bulky]) => sum + models * (line + bulky), 0);
  side.querySelector("output").textContent = isThere ? strength : "";
  return { isThere, strength, name: side.querySelector(".side-name > :last-child").textContent };
}

function judge() {
  const sides = [...tracker.querySelectorAll("#contest [data-side]")].map(weigh);
  const verdict = document.getElementById("contest-verdict");
  if (!verdict) return;
  verdict.dataset.hint ??= verdict.textContent;
  const [high, low] = sides.sort((a, b) => b.strength - a.strength);
  if (!high.isThere || !low.isThere) verdict.textContent = verdict.dataset.hint;
  else if (high.strength === low.strength) verdict.textContent = `Nobody controls: both have Tactical Strength ${high.strength} (a ruling).`;
  else verdict.textContent = `${high.name} controls: Tactical Strength ${high.strength} beats ${low.strength}.`;
}

tracker.addEventListener("input", ({ target }) => {
  if (!target.closest("#contest")) return;
  if (target.options) fill(target);
  judge();
});
// A redrawn panel gets its drafts back with no input event.
new MutationObserver(judge).observe(tracker, { childList: true });
