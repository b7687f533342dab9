// What was typed in a long form comes back after Back or a reload. It stays in this tab.
import htmx from "./htmx/htmx.esm.min.js";

const NAME = `draft ${location.pathname}${location.search}`;
// These belong to one sending of the form.
const FRESH = ["once", "nonce", "commitment"];

const draftForm = () => document.querySelector("form[data-draft]");

function keep() {
  if (!draftForm()) return;
  const fields = [...new FormData(draftForm())].filter(
    ([name, value]) => typeof value === "string" && !FRESH.includes(name),
  );
  sessionStorage[NAME] = JSON.stringify(Object.fromEntries(fields));
}

function restore(form, values) {
  // The server draws this form's rows, so it must draw the draft.
  if (form.dataset.draft === "redraw") {
    const sending = { values, target: document.body, swap: "innerHTML" };
    return htmx.ajax("POST", form.getAttribute("action"), sending);
  }
  for (const field of form.elements) {
    if (["checkbox", "radio"].includes(field.type)) field.checked = values[field.name] === field.value;
    else if (field.name in values && field.type !== "submit") field.value = values[field.name];
  }
}

document.addEventListener("input", ({ target }) => target.form === draftForm() && keep());
document.addEventListener("htmx:after:swap", keep);

const cameBack = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
if (cameBack && draftForm() && sessionStorage[NAME]) {
  restore(draftForm(), JSON.parse(sessionStorage[NAME]));
} else delete sessionStorage[NAME];
