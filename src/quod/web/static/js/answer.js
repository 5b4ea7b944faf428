// The first card: the answer and its evidence, or why there is none.

import { actions } from "./actions.js";
import { button, byId, capitalised, code, el, heading, scrolling, show } from "./dom.js";
import { picture, pictureIsAnswer } from "./figure.js";
import { typeset } from "./math.js";

const STRENGTH = ["unchecked", "corroborated", "computed", "checked"];

const card = byId("answer");

export function showAnswer(result, view, { edited, onDeleted }) {
  const answered = ["solved", "no_solution"].includes(result.outcome);
  card.dataset.evidence = result.evidence ?? "none";
  show(
    card,
    el(
      "div",
      { class: "answer-body" },
      el(
        "div",
        { class: "answer-main" },
        answered && heading(edited ? "Answer to your edited reading" : "Answer"),
        pictureIsAnswer(result) && picture(result, view),
        answered ? value(result, view) : failure(result),
        result.assumptions.length > 0 &&
          el("p", { class: "hint assumptions" }, `Assuming: ${result.assumptions.join(" ")}`),
        result.rivals.length > 0 && rivals(result.rivals),
      ),
      result.evidence && evidence(result, view),
    ),
    result.outcome !== "invalid" && actions(result, view, onDeleted),
  );
}

export function showTrouble(title, detail, { settings = false } = {}) {
  card.dataset.evidence = "none";
  show(card, el("div", { class: "answer-main" }, trouble(title, detail, settings)));
}

function value(result, view) {
  const drawn = pictureIsAnswer(result);
  const formula = !drawn && typeset(view.latex);
  const [exact, decimal] = view.headline.split("  ≈ ");
  const size = drawn || exact.length > 160 ? "small" : exact.length > 36 ? "medium" : "large";
  return [
    scrolling(
      el(
        "div",
        { class: `value ${size}`, "data-answer": result.answer },
        formula || el("span", { class: "words" }, exact),
        decimal && [" ", el("span", { class: "decimal" }, `≈ ${raised(decimal)}`)],
      ),
    ),
    result.reason && el("p", {}, result.reason),
  ];
}

const raised = (text) => text.replace(/\^([23])\b/g, (_, power) => "²³"[power - 2]);

function failure({ outcome, reason, reading }) {
  const title = outcome === "invalid" ? "Quod cannot accept that" : "Not solved";
  return trouble(
    title,
    (reason ?? "").replace("--timeout", "time limit"),
    outcome !== "invalid" && (!reading || reason?.includes("--timeout")),
  );
}

/** Lines after the first point at a place in the problem, so they keep their spacing. */
function trouble(title, detail, settings) {
  const [first, ...rest] = detail.split("\n");
  return [
    el("p", { class: "value medium" }, el("span", { class: "words" }, title)),
    el(
      "p",
      { class: "reason" },
      first.split("`").map((part, place) => (place % 2 ? el("code", {}, part) : part)),
    ),
    rest.length > 0 && code(rest.join("\n")),
    settings &&
      el(
        "p",
        { class: "extra" },
        button({ onclick: () => byId("open-settings").click() }, "Open settings"),
      ),
  ];
}

function evidence({ evidence: label, model }, view) {
  const lit = STRENGTH.indexOf(label);
  return el(
    "div",
    { class: "evidence" },
    el(
      "p",
      { class: "evidence-name" },
      el("strong", {}, capitalised(label)),
      el(
        "span",
        { class: "meter", "aria-hidden": "true" },
        STRENGTH.map((_, place) => el("i", { class: place <= lit && "lit" })),
      ),
    ),
    el("p", {}, view.evidence),
    model && el("p", { class: "hint extra" }, model),
  );
}

function rivals(others) {
  const listed = others.map(
    ({ answer, votes }) => `${answer} (${votes} ${votes === 1 ? "vote" : "votes"})`,
  );
  return el("p", { class: "hint" }, `Other readings gave: ${listed.join(", ")}`);
}
