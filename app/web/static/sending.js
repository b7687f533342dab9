// Forms are posted by htmx 4.0.2. So a lost connection leaves the page as it was typed, and the Back
// button never meets a posted form.
import "./htmx/htmx.esm.min.js";
import { element } from "./page.js";

const LOST =
  "The server did not answer, so this may not have been saved. What you entered is still here. " +
  "Send it again when you have a signal: it will not count twice.";

// Links and searches stay the browser's own.
document.addEventListener("htmx:before:init", (event) => {
  if (!event.target.matches("form[method=post], [hx-post]")) event.preventDefault();
});

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  document.querySelector(".lost")?.remove();
  ctx.sourceElement.ariaBusy = "true";
  ctx.scrolled = scrollY;
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.hx?.redirect) ctx.sourceElement.ariaBusy = null;
});

// The Back button brings a page back as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const form of document.querySelectorAll("[aria-busy]")) form.ariaBusy = null;
});

function tell({ request, sourceElement }, textContent) {
  const words = element("p", { className: "problem lost", role: "alert", textContent });
  (request.submitter?.parentElement ?? sourceElement).append(words);
  words.scrollIntoView({ block: "nearest" });
  document.dispatchEvent(new Event("unsent"));
}

document.addEventListener("htmx:error", ({ detail: { ctx } }) => ctx && tell(ctx, LOST));

// A failure, a proxy's error page or a hotel's sign-in page must not take the form's place.
document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const { status, headers } = ctx.response;
  if (headers.has("WiF-Page") && status < 500 && status !== 413) return;
  event.preventDefault();
  if (status === 413) tell(ctx, "That is too much to send at once. Try a smaller file.");
  else if (status < 500 && headers.get("Content-Type") === "application/problem+json") {
    tell(ctx, JSON.parse(ctx.text).detail);
  } else tell(ctx, LOST);
});

function goToMistake() {
  const place = ["[aria-invalid]", ".mistake", ".problem"]
    .map((selector) => document.querySelector(selector))
    .find(Boolean);
  if (!place) return false;
  for (let box = place; (box = box.parentElement.closest("details")); ) box.open = true;
  if (place.tabIndex < 0) place.tabIndex = -1;
  place.focus({ preventScroll: true });
  place.scrollIntoView({ block: "center" });
  return true;
}

// A redrawn page starts at its first mistake, where it asks to, or else at the top.
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.target !== document.body || goToMistake()) return;
  if (document.querySelector("[autofocus]")) return;
  if (ctx.request.submitter?.matches("[data-stay]")) return scrollTo(0, ctx.scrolled);
  const heading = document.querySelector("h1");
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  scrollTo(0, 0);
});
