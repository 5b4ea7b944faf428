// The verdict on the user's own answer. Quod's solution stays hidden until it is asked for.

import { call } from "./api.js";
import { button, byId, el, fill, heading, scrolling, show } from "./dom.js";
import { mixed } from "./math.js";

const TITLES = { right: "That’s right", wrong: "Not quite", undecided: "Quod cannot tell" };
const MOST_LINES_TYPESET = 30;

export function showVerdict({ verdict, reason, line, result }, working) {
  const card = byId("verdict");
  const solution = byId("solution");
  const lines = working.trimEnd().split("\n");
  const toggle = ({ currentTarget }) => {
    solution.hidden = !solution.hidden;
    currentTarget.ariaExpanded = String(!solution.hidden);
    currentTarget.textContent = `${solution.hidden ? "Show" : "Hide"} Quod’s solution`;
  };
  card.dataset.verdict = verdict;
  solution.hidden = Boolean(result?.evidence);
  show(
    card,
    el(
      "div",
      { class: "answer-main" },
      heading("Verdict"),
      el("p", { class: "value medium" }, el("span", { class: "words" }, TITLES[verdict])),
      el("p", { class: "reason" }, reason),
      solution.hidden &&
        el(
          "p",
          {},
          button(
            { "aria-expanded": "false", "aria-controls": "solution", onclick: toggle },
            "Show Quod’s solution",
          ),
        ),
    ),
    scrolling(
      el(
        "ol",
        { class: "working", "aria-label": "Your working" },
        lines.map((text, place) => workingLine(text, place + 1, line)),
      ),
    ),
  );
}

function workingLine(text, number, faulty) {
  const shown = el("span", {}, text);
  if (number <= MOST_LINES_TYPESET) {
    call("POST", "preview", { text }).then(
      (pieces) => fill(shown, mixed(pieces)),
      () => {},
    );
  }
  const state = number === faulty ? "faulty" : faulty && number > faulty && "after";
  return el("li", { class: state }, shown, number === faulty && el("em", {}, "does not follow"));
}
