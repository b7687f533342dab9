// Runs now, and again whenever a form's answer has redrawn the page.
export function onEachPage(prepare) {
  prepare();
  document.addEventListener("htmx:after:swap", ({ detail }) => {
    if (detail.ctx.target === document.body) prepare();
  });
}

export function element(name, properties) {
  return Object.assign(document.createElement(name), properties);
}
