// A card for each field, which runs its example.

import { button, byId, el, fill } from "./dom.js";
import { typeset } from "./math.js";

export function showExamples(shown) {
  byId("examples").hidden = !shown;
  byId("show-examples").ariaExpanded = String(shown);
}

function card(example, onChoose) {
  const parts = (example.shown ?? example.problem).split("$");
  return button(
    { class: "example", onclick: () => onChoose(example) },
    el(
      "span",
      { class: `eyebrow by-${example.model ? "model" : "rules"}` },
      example.field,
      example.model && " · model",
    ),
    el(
      "span",
      {},
      parts.map((part, place) => (place % 2 ? typeset(part, { large: false }) : part)),
    ),
  );
}

export async function startExamples(onChoose) {
  byId("show-examples").addEventListener("click", () => showExamples(byId("examples").hidden));
  const examples = await (await fetch("/static/examples.json")).json();
  fill(
    byId("examples"),
    examples.map((example) => card(example, onChoose)),
  );
}
