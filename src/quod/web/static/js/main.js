// Starts each part of the page, and holds the keys that work everywhere.

import { startAppearance } from "./appearance.js";
import { compose, startComposer } from "./composer.js";
import { byId } from "./dom.js";
import { startExamples } from "./examples.js";
import { startHistory } from "./history.js";
import { startSettings } from "./settings.js";
import { startSymbols } from "./symbols.js";
import { clear, locatedEntry, refuse, reopen, stop, submit } from "./workbench.js";

startAppearance();
startComposer(submit, refuse);
startSymbols();
startHistory();
startSettings();
startExamples(({ problem, answer }) => {
  compose(problem, answer);
  submit({ problem, answer });
  scrollTo(0, 0);
});

byId("stop").addEventListener("click", stop);
byId("home").addEventListener("click", (event) => {
  event.preventDefault();
  clear();
});

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener(
    "click",
    ({ target }) => target.closest("[data-close]") && dialog.close(),
  );
}

addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") stop();
  if (event.key === "/" && !event.target.matches("textarea, input")) {
    event.preventDefault();
    byId("problem").focus();
    byId("problem").select();
  }
});

addEventListener("popstate", () => (locatedEntry() ? reopen(locatedEntry()) : clear()));
if (locatedEntry()) reopen(locatedEntry());
