// Every page works without this; it only saves typing and taps.
import "./sending.js";
import "./drafts.js";
import { onEachPage } from "./page.js";

onEachPage(() => {
  for (const field of document.querySelectorAll("[data-from-link]")) fillFromLink(field);
  for (const button of document.querySelectorAll("[data-copy]")) button.hidden = false;
  // Made here, so that the server cannot have known it when it committed to its seed.
  for (const field of document.querySelectorAll("[data-nonce]")) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    field.value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }
});

// The secret should not stay in the address bar or the history, but must outlast a reload.
function fillFromLink(field) {
  const name = `secret ${location.pathname}`;
  if (location.hash) {
    sessionStorage[name] = field.value = location.hash.slice(1);
    history.replaceState(null, "", location.pathname + location.search);
  }
  field.value ||= sessionStorage[name] ?? "";
  field.form.addEventListener("htmx:after:request", () => delete sessionStorage[name]);
}

// A whole link pasted over an open page of the same address loads nothing.
addEventListener("hashchange", () => {
  for (const field of document.querySelectorAll("[data-from-link]")) fillFromLink(field);
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const text =
    document.getElementById(button.dataset.copy) ?? button.parentElement.querySelector("textarea");
  try {
    await navigator.clipboard.writeText(text.value);
    button.textContent = "Copied";
  } catch {
    // Over plain HTTP there is no clipboard.
    text.closest("details")?.setAttribute("open", "");
    text.select();
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it now";
  }
});
