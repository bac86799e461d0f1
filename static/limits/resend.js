// A form that found the site busy goes again by itself.

const button = document.querySelector("[data-press-after]");
if (button) {
  const timer = setTimeout(() => button.click(), button.dataset.pressAfter * 1000);
  button.addEventListener("click", () => clearTimeout(timer));
}
