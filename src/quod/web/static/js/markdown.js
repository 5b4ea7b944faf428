// A model's Markdown. HTML, links and images in it stay text, and DOMPurify holds that.

import { Marked } from "../vendor/marked/marked.esm.js";
import { el } from "./dom.js";
import { typeset } from "./math.js";

const TAGS =
  "p br hr strong em del code pre blockquote ul ol li table thead tbody tr th td var".split(" ");
// A dollar sign with a space inside it, or a digit just after its partner, is money.
const FORMULA =
  /^(?:\$\$([^]+?)\$\$|\\\[([^]+?)\\\]|\\\(([^]+?)\\\)|\$(?!\s)((?:\\.|[^$\\\n])+?)(?<!\s)\$(?!\d)|(\\boxed\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}))/;

const escaped = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const asText = ({ raw }) => escaped(raw);

const marked = new Marked({
  breaks: true,
  tokenizer: { html() {}, tag() {}, def() {} },
  renderer: {
    link: asText,
    image: asText,
    heading({ tokens }) {
      return `<p><strong>${this.parser.parseInline(tokens)}</strong></p>`;
    },
  },
  extensions: [
    {
      name: "formula",
      level: "inline",
      start: (source) => source.search(/\$|\\[[(]|\\boxed|(?<=\w)\*(?=[\w(])/),
      tokenizer(source, before) {
        // The stars in 2*3*4 are products, not emphasis.
        if (/^\*[\w(]/.test(source) && /[\w)]$/.test(before.at(-1)?.raw ?? ""))
          return { type: "formula", raw: "*" };
        const found = FORMULA.exec(source);
        return found && { type: "formula", raw: found[0], latex: found.slice(1).find(Boolean) };
      },
      renderer: ({ raw, latex }) => (latex ? `<var>${escaped(latex)}</var>` : raw),
    },
  ],
});

/** The text without the lines that open and close its code. */
export const unfenced = (text) => text.replace(/^```\w*[ \t]*(\n|$)/gm, "").trim();

export function markdown(text) {
  const fragment = DOMPurify.sanitize(marked.parse(text), {
    ALLOWED_TAGS: TAGS,
    ALLOWED_ATTR: ["start"],
    RETURN_DOM_FRAGMENT: true,
  });
  for (const formula of fragment.querySelectorAll("var")) {
    formula.replaceWith(typeset(formula.textContent, { large: false }) ?? formula.textContent);
  }
  return el("div", { class: "prose" }, fragment);
}
