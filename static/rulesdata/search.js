// Keeps the query in the address, so that Back and a shared link return to the same results,
// and reads the count out for screen readers.

const form = document.getElementById("rule-search");
const found = document.getElementById("found");

found.addEventListener("htmx:afterSwap", () => {
  const url = new URL(form.action);
  const query = form.elements.q.value.trim();
  if (query) url.searchParams.set("q", query);
  history.replaceState(null, "", url);
  document.getElementById("found-status").textContent = found.querySelector("[data-status]")?.textContent ?? "";
});
