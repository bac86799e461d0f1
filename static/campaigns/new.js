// A game with no hive is not offered the map campaign, which the server would refuse.
const form = document.querySelector("[data-without-hive]");
const withoutHive = form.dataset.withoutHive.split("\n");
const map = form.querySelector("[name=preset][value=map]");

function offer() {
  map.disabled = withoutHive.includes(form.elements.game.value);
  if (map.disabled && map.checked) form.elements.preset.value = "league";
}

form.addEventListener("change", offer);
addEventListener("pageshow", offer);
