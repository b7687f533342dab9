// A map can be larger than the screen. This only saves scrolling to the unit in hand.
import { onEachPage } from "/static/page.js";

onEachPage(() => {
  for (const map of document.querySelectorAll(".map")) {
    const [x, y] = map.dataset.middle.split(" ").map(Number);
    map.scrollTo(x - map.clientWidth / 2, y - map.clientHeight / 2);
  }
});
