// The worked steps, and the checks.

import { byId, capitalised, el, heading, icon, scrolling, show } from "./dom.js";
import { markdown } from "./markdown.js";
import { typeset } from "./math.js";

const FACES = { passed: "tick", failed: "close", inconclusive: "dash" };
const MOST_STEPS_UNFOLDED = 14;
const PLAIN_NAMES = new Set(["sqrt", "exp", "abs", "integrate", "diff", "sum", "limit", "log"]);

export function showSteps({ steps, reading }) {
  if (!steps.length) return show(byId("steps"));
  // Only a model's prose has no reading, and its steps are the lines of its Markdown.
  const body = reading
    ? list(steps, count(steps) <= MOST_STEPS_UNFOLDED)
    : scrolling(markdown(steps.map((step) => step.text).join("\n")));
  show(byId("steps"), heading(reading ? "Steps" : "The model’s working"), body);
}

const count = (steps) => steps.reduce((total, step) => total + 1 + count(step.children), 0);

const list = (steps, unfolded) =>
  el(
    "ol",
    { class: "steps" },
    steps.map((step) => item(step, unfolded)),
  );

function item({ text, latex, children }, unfolded) {
  const formula = typeset(latex);
  // A line may break after a hyphen, which would part a number from its sign.
  const words = (formula ? caption(text, latex) : text).replace(/(?<=[ (])-(?=[\w(])/g, "−");
  return el(
    "li",
    {},
    words && el("p", { class: formula && "caption" }, words),
    formula && scrolling(el("div", { class: "formula" }, formula)),
    children.length > 0 && branch(children, unfolded),
  );
}

/** A long proof is typeset only as it is opened. */
function branch(children, unfolded) {
  const details = el("details", { open: unfolded }, el("summary", {}, "Details"));
  const draw = () => details.append(list(children, unfolded));
  if (unfolded) draw();
  else details.addEventListener("toggle", draw, { once: true });
  return details;
}

/** The text, less an ending that only repeats the formula. */
function caption(text, latex) {
  const colon = text.indexOf(": ");
  const ending = text.slice(colon + 1);
  const lost = (ending.match(/[A-Za-z]{3,}/g) ?? []).some(
    (word) => !latex.includes(word) && !PLAIN_NAMES.has(word),
  );
  if (lost || (colon < 0 && !ending.includes("="))) return text;
  return text.slice(0, colon + 1);
}

export function showChecks({ checks }) {
  const items = checks.map(({ method, status, detail }) =>
    el(
      "li",
      { class: status },
      icon(FACES[status]),
      el(
        "p",
        {},
        el("strong", {}, capitalised(method)),
        el("span", { class: status === "passed" && "unseen" }, ` (${status})`),
      ),
      detail && el("p", { class: "hint" }, detail),
    ),
  );
  show(
    byId("checks"),
    items.length > 0 && [heading("Checks"), el("ul", { class: "checks" }, items)],
  );
}
