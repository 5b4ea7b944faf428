// Light or dark, and the focus mode.

import { byId } from "./dom.js";
import { preferences, remember } from "./preferences.js";

const systemDark = matchMedia("(prefers-color-scheme: dark)");
const system = () => (systemDark.matches ? "dark" : "light");
const other = () => ((preferences.theme ?? system()) === "dark" ? "light" : "dark");

function apply() {
  document.documentElement.dataset.theme = preferences.theme ?? system();
  byId("theme").lastElementChild.textContent = other() === "dark" ? "Dark" : "Light";
  document.body.classList.toggle("focused", Boolean(preferences.focus));
  byId("focus").ariaPressed = String(Boolean(preferences.focus));
}

export function startAppearance() {
  const changing = (changes) => () => {
    remember(changes());
    apply();
  };
  // Choosing the system's own theme goes back to following it.
  byId("theme").addEventListener(
    "click",
    changing(() => ({ theme: other() === system() ? undefined : other() })),
  );
  byId("focus").addEventListener(
    "click",
    changing(() => ({ focus: !preferences.focus })),
  );
  systemDark.addEventListener("change", apply);
  apply();
}
