/** Shows the view that the address names. Each view is a form in index.html and a folder here. */

import { button, find } from "./dom.js";
import { searchView } from "./search/view.js";
import { shuffleView } from "./shuffle/view.js";
import { towerView } from "./tower/view.js";

/**
 * @typedef {object} View
 * @property {import("./settings.js").Settings} settings
 * @property {(address: URLSearchParams) => unknown} open takes its settings from the address
 * @property {() => void} [pause] called when another view is shown
 */

/** @param {string} name */
const formOf = (name) => find(document, `form[data-view="${name}"]`, HTMLFormElement);

const views = new Map([
  ["search", searchView(formOf("search"))],
  ["tower", towerView(formOf("tower"))],
  ["shuffle", shuffleView(formOf("shuffle"))],
]);
const opened = new Set();

function show() {
  const [, wanted, query] = /^#?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  const current = views.has(wanted) ? wanted : "search";
  for (const [name, view] of views) {
    const link = find(document, `nav a[data-view="${name}"]`, HTMLAnchorElement);
    link.ariaCurrent = name === current ? "page" : null;
    view.settings.form.hidden = name !== current;
    if (name !== current) {
      view.pause?.();
      continue;
    }
    document.title = `${link.textContent} · Clocktower`;
    // Coming back to a view finds it as it was left.
    if (!opened.has(name) || location.hash !== view.settings.hash()) view.open(new URLSearchParams(query));
    opened.add(name);
  }
}

addEventListener("hashchange", show);
show();

for (const setup of document.querySelectorAll("details.setup")) {
  setup.toggleAttribute("open", matchMedia("(min-width: 1100px)").matches);
}

button(document, "theme", () => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
});

const copy = button(document, "copy-link", async () => {
  const view = [...views.values()].find(({ settings }) => !settings.form.hidden);
  const link = new URL(view?.settings.hash() ?? "", location.href).href;
  if (!isSecureContext) {
    prompt("Copy this link:", link); // a host without HTTPS gets no clipboard
    return;
  }
  await navigator.clipboard.writeText(link);
  const label = find(copy, "span", HTMLElement);
  label.textContent = "Copied";
  setTimeout(() => label.replaceChildren("Copy link"), 1500);
});
