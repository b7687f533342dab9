// Every page works without this; it only saves typing and taps.

for (const field of document.querySelectorAll("[data-from-link]")) {
  field.value ||= location.hash.slice(1);
  // The secret should not stay in the address bar or the history.
  history.replaceState(null, "", location.pathname);
}

// Made here, so that the server cannot have known it when it committed to its seed.
for (const field of document.querySelectorAll("[data-nonce]")) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  field.value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    const text = button.parentElement.querySelector("textarea");
    text.select();
    try {
      await navigator.clipboard.writeText(text.value);
      button.textContent = "Copied";
    } catch {
      // Over plain HTTP there is no clipboard.
      button.textContent = "Selected: copy it now";
    }
  });
}
