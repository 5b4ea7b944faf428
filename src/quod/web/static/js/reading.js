// "Read as": the formal text, which can be edited and run with no model.

import { button, byId, code, el, growing, heading, show } from "./dom.js";

/** `onRun` is given the edited text, and returns why it was refused, if it was. */
export function showReading(reading, onRun) {
  if (!reading) return show(byId("reading"));
  const fault = el("div", { class: "fault", role: "alert" });
  const edited = () => area.value !== reading;
  const area = growing(
    el(
      "textarea",
      {
        class: "code",
        rows: 1,
        "aria-label": "Reading",
        spellcheck: "false",
        autocapitalize: "off",
      },
      reading,
    ),
  );
  const undo = () => {
    area.value = reading;
    area.dispatchEvent(new Event("input"));
    area.focus();
  };
  const undoer = button({ class: "quiet", hidden: true, onclick: undo }, "Undo");
  const runner = button({ onclick: run }, "Run again");

  async function run() {
    const refusal = await onRun(area.value);
    if (refusal) fault.replaceChildren(code(refusal));
  }

  area.addEventListener("input", () => {
    undoer.hidden = !edited();
    runner.classList.toggle("primary", edited());
    fault.replaceChildren();
  });
  area.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run(),
  );
  show(
    byId("reading"),
    heading("Read as"),
    area,
    fault,
    el(
      "div",
      { class: "reading-foot" },
      el("p", { class: "hint" }, "Not what you meant? Edit it. It runs with no model."),
      undoer,
      runner,
    ),
  );
}
