// Drag and drop for rosters/drop_zone.html. Listening on the document covers zones swapped in later.

const zoneAt = (event) => event.target.closest?.(".drop-zone");
const carriesFiles = (event) => event.dataTransfer?.types.includes("Files");

function highlight(zone) {
  for (const each of document.querySelectorAll(".drop-zone")) each.classList.toggle("dragged-over", each === zone);
}

// A file that misses the zone would otherwise replace the page.
document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = zoneAt(event) ? "copy" : "none";
  highlight(zoneAt(event));
});

document.addEventListener("dragleave", () => highlight(null));

document.addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  highlight(null);
  const input = zoneAt(event)?.querySelector("input");
  if (!input || !event.dataTransfer.files.length) return;
  const first = new DataTransfer();
  first.items.add(event.dataTransfer.files[0]);
  input.files = first.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
});

document.addEventListener("change", (event) => {
  const zone = zoneAt(event);
  const file = zone && event.target.files[0];
  if (!file) return;
  const isTooLarge = file.size > Number(zone.dataset.largest);
  zone.querySelector("[data-too-large]").hidden = !isTooLarge;
  if (isTooLarge) event.target.value = "";
  else if ("sendAtOnce" in zone.dataset) event.target.form.requestSubmit();
});
