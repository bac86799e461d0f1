// Replays the war. The page holds every round's marks, each naming the rounds that show it.
const PAUSE = 1100;

function replay(form) {
  const slider = form.elements.round;
  const play = form.querySelector("[data-play]");
  const marks = [...document.querySelectorAll("[data-rounds]")];
  let timer = null;

  function show(round) {
    slider.value = round;
    for (const mark of marks) {
      const isShown = mark.dataset.rounds.split(" ").includes(slider.value);
      if (mark instanceof SVGElement) mark.setAttribute("display", isShown ? "inline" : "none");
      else mark.hidden = !isShown;
    }
  }

  function stop() {
    clearInterval(timer);
    timer = null;
    play.textContent = "Replay";
  }

  function start() {
    if (slider.value === slider.max) show(0);
    play.textContent = "Pause";
    timer = setInterval(() => {
      show(slider.valueAsNumber + 1);
      if (slider.value === slider.max) stop();
    }, PAUSE);
  }

  slider.addEventListener("input", () => {
    stop();
    show(slider.value);
  });
  play.addEventListener("click", () => (timer === null ? start() : stop()));
  form.querySelector("[data-show]").hidden = true;
  play.hidden = false;
}

document.querySelectorAll("[data-replay]").forEach(replay);
