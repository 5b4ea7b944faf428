// Typesetting, by KaTeX.

import { el } from "./dom.js";

const OPTIONS = { strict: "ignore", trust: false, maxSize: 10 };
const LONGEST = 6000;
const LONGEST_UNBROKEN = 70;

/** The formula typeset, or null if it cannot be. A long one breaks at its operators. */
export function typeset(latex, { large = true } = {}) {
  if (!latex || latex.length > LONGEST) return null;
  const element = el("span", { class: "math" });
  const source = tidied(latex);
  const displayMode = /\\begin\{(align|gather|equation)\*?\}/.test(source);
  try {
    katex.render(large ? `\\displaystyle ${source}` : source, element, { ...OPTIONS, displayMode });
    return element;
  } catch {
    return null;
  }
}

function tidied(latex) {
  // Nothing between \left and \right can be broken, and only tall contents need them.
  const flat =
    latex.length > LONGEST_UNBROKEN &&
    !/\\(frac|begin|int|sum|prod|binom|(left|right)\.)/.test(latex);
  return (flat ? latex.replace(/\\(left|right)\b/g, "") : latex)
    .replace(/(?<!\\)%/g, "\\%") // a percentage, not the start of a comment
    .replace(/(?<=[a-zA-Z'}])\\left\(/g, "\\mathopen{}\\left(") // no gap before an argument
    .replace(/\\quad\b|(?<!\\),(?= )/g, (gap, at, text) =>
      /\\text\{[^}]*$/.test(text.slice(0, at)) ? gap : `${gap}\\allowbreak `,
    );
}

/** Text with its formulas typeset, from the pieces that the server's preview gives. */
export const mixed = (pieces) => pieces.map(({ text, latex }) => typeset(latex) ?? text);
