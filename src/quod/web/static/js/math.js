// Typesetting, by KaTeX.

import { el } from "./dom.js";

const OPTIONS = { strict: "ignore", trust: false, maxSize: 10, maxExpand: 500 };
const LONGEST = 6000;

/** The formula typeset, or null if it cannot be. A long one breaks at its operators. */
export function typeset(latex, { large = true } = {}) {
  if (!latex || latex.length > LONGEST) return null;
  const element = el("span", { class: "math" });
  // In a problem, % is a percentage and not the start of a comment.
  const literal = latex.replace(/(?<!\\)%/g, "\\%");
  // TeX leaves a gap before \left, which parts a function from its argument.
  const source = literal.replace(/(?<=[a-zA-Z'}])\\left\(/g, "\\mathopen{}\\left(");
  const displayMode = /\\begin\{(align|gather|equation)\*?\}/.test(source);
  try {
    katex.render(large ? `\\displaystyle ${source}` : source, element, { ...OPTIONS, displayMode });
    return element;
  } catch {
    return null;
  }
}

/** Text with its formulas typeset, from the pieces that the server's preview gives. */
export const mixed = (pieces) => pieces.map(({ text, latex }) => typeset(latex) ?? text);
