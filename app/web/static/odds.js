// Odds can take some seconds, so the page shows that they are coming. It works without this too.
import { element, onEachPage } from "./page.js";

// The longest budget that the server gives to odds or advice.
const USUAL_SECONDS = 7;

function progress() {
  const words = element("span", { role: "status", textContent: "Working out the odds…" });
  // A screen reader should not be told of every second.
  const clock = element("span", { className: "quiet", ariaHidden: "true" });
  const bar = element("progress", { max: USUAL_SECONDS, value: 0, ariaLabel: "Time taken" });
  const box = element("span", { className: "working" });
  box.append(words, clock, bar);
  const began = performance.now();
  const timer = setInterval(() => {
    if (!box.isConnected) return clearInterval(timer);
    const seconds = (performance.now() - began) / 1000;
    if (seconds > USUAL_SECONDS) {
      bar.removeAttribute("value");
      clock.textContent = `${Math.floor(seconds)} s. The server is busy.`;
    } else {
      bar.value = seconds;
      clock.textContent = `${Math.floor(seconds)} s of ${USUAL_SECONDS} at most`;
    }
  }, 200);
  return box;
}

function clearProgress() {
  for (const box of document.querySelectorAll(".working")) box.remove();
}

function showProgressBy(control) {
  clearProgress();
  control.parentElement.append(progress());
}

async function fetchOdds(address, signal) {
  const html = await (await fetch(address, { signal })).text();
  return new DOMParser().parseFromString(html, "text/html").querySelector("#odds");
}

// Advice is loaded into the question's page, and new weights reload only the advice.
let loading;
onEachPage(() => {
  loading?.abort();
  const place = document.querySelector("[data-load]");
  if (!place) return;
  const link = place.firstElementChild;
  const form = element("form", { id: "advised" });
  const load = async (query) => {
    loading?.abort();
    const { signal } = (loading = new AbortController());
    link.href = place.dataset.load + query;
    const odds = await fetchOdds(link.href, signal).catch(() => null);
    if (!signal.aborted) place.replaceChildren(odds ?? link);
  };
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await load(`?${new URLSearchParams(new FormData(form))}`);
    place.querySelector("h2")?.focus();
  });
  document.body.append(form);
  place.replaceChildren(progress());
  load("");
});

document.addEventListener("submit", ({ submitter }) => {
  if (["odds", "advice"].includes(submitter?.value)) showProgressBy(submitter);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href$="/odds"], a[href$="/advice"]');
  const inNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (link && !inNewTab) showProgressBy(link);
});

document.addEventListener("unsent", clearProgress);

// The Back button brings a page back as it was left.
addEventListener("pageshow", (event) => event.persisted && clearProgress());
