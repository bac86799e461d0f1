// Ctrl-Z or Cmd-Z undoes; with Shift, or as Ctrl-Y, it redoes.

document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  const isRedo = (key === "z" && event.shiftKey) || (key === "y" && event.ctrlKey);
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !(isRedo || key === "z")) return;
  // In a field, the keys undo typing.
  if (event.target.closest("textarea, input:not([type=checkbox], [type=radio])")) return;
  const button = document.getElementById(isRedo ? "redo" : "undo");
  if (!button) return;
  event.preventDefault();
  if (!button.form.classList.contains("htmx-request")) button.click();
});
