// Buttons for what a keyboard, and above all a phone's, makes hard to type.

import { button, byId, fill } from "./dom.js";

// The face, its name, and what goes before and after the caret.
const SYMBOLS = [
  ["x²", "square", "^2"],
  ["xⁿ", "power", "^(", ")"],
  ["√", "square root", "sqrt(", ")"],
  ["a/b", "fraction", "(", ")/()"],
  ["|x|", "absolute value", "|", "|"],
  ["π", "pi", "π"],
  ["θ", "theta", "θ"],
  ["∞", "infinity", "∞"],
  ["°", "degrees", "°"],
  ["≤", "at most", " ≤ "],
  ["≥", "at least", " ≥ "],
  ["≠", "not equal", " ≠ "],
  ["∫", "integral", "∫ ", " dx"],
  ["d/dx", "derivative", "d/dx (", ")"],
  ["¬", "not", "¬"],
  ["∧", "and", " ∧ "],
  ["∨", "or", " ∨ "],
  ["→", "implies", " → "],
];

export function startSymbols() {
  let area = byId("problem");
  byId("composer").addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLTextAreaElement) area = target;
  });

  function insert(before, after = "") {
    if (!area.offsetParent) area = byId("problem");
    const { selectionStart: start, selectionEnd: end } = area;
    const kept = after ? area.value.slice(start, end) : "";
    area.setRangeText(before + kept + after, start, end);
    area.selectionStart = area.selectionEnd = start + before.length + kept.length;
    area.focus();
    area.dispatchEvent(new Event("input"));
  }

  const palette = fill(
    byId("symbols"),
    SYMBOLS.map(([face, name, ...around]) =>
      button({ "aria-label": name, title: name, onclick: () => insert(...around) }, face),
    ),
  );
  byId("show-symbols").addEventListener("click", ({ currentTarget }) => {
    palette.hidden = !palette.hidden;
    currentTarget.ariaExpanded = String(!palette.hidden);
  });
}
