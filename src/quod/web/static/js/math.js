// Typesetting, by KaTeX.

import { el } from "./dom.js";

const OPTIONS = { strict: "ignore", trust: false, maxSize: 10 };
const LONGEST = 6000;
const LONGEST_UNBROKEN = 70;

/** The formula typeset, or null if it cannot be. A long one breaks at its operators and in long numbers. */
export function typeset(latex, { large = true } = {}) {
  if (!latex || latex.length > LONGEST || /\d{700}/.test(latex)) return null;
  const element = el("span", { class: "math" });
  const source = tidied(latex);
  const displayMode = /\\begin\{(align|gather|equation)\*?\}/.test(source);
  // A matrix's rows are otherwise too close for fractions, which then overlap.
  const macros = source.includes("\\frac") ? { "\\arraystretch": "1.45" } : {};
  try {
    const options = { ...OPTIONS, displayMode, macros };
    katex.render(large ? `\\displaystyle ${source}` : source, element, options);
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
    .replace(/\d{24,}/g, (digits) => digits.match(/\d{1,4}/g).join("\\allowbreak "))
    .replace(/(?<=[a-zA-Z'}])\\left\(/g, "\\mathopen{}\\left(") // no gap before an argument
    .replace(/\\quad\b|(?<!\\),(?= )/g, (gap, at, text) =>
      /\\text\{[^}]*$/.test(text.slice(0, at)) ? gap : `${gap}\\allowbreak `,
    );
}

/** Text with its formulas typeset, from the pieces that the server's preview gives. */
export const mixed = (pieces) => pieces.map(({ text, latex }) => typeset(latex) ?? text);
