// What can be done with an answer: copy, export, mark and delete.

import { call } from "./api.js";
import { announce, button, el, icon } from "./dom.js";

const FLASH_MILLISECONDS = 1600;

export function actions(result, view, onDeleted) {
  const fault = el("p", { class: "hint fault", role: "alert" });
  const guarded = (action) => (event) => {
    fault.textContent = "";
    action(event.currentTarget).catch((error) => (fault.textContent = error.message));
  };
  const copier = (label, text) =>
    button(
      { class: "quiet", onclick: guarded((source) => copy(text, source)) },
      icon("copy"),
      el("span", {}, label),
    );
  return el(
    "div",
    { class: "actions extra" },
    result.answer !== null && copier("Copy text", view.headline.split("  ≈ ")[0]),
    view.latex && copier("Copy LaTeX", view.latex),
    exports(result, view),
    result.history_id &&
      el(
        "div",
        { class: "marks" },
        result.evidence && marks(result, guarded),
        deleter(result.history_id, guarded, onDeleted),
      ),
    fault,
  );
}

async function copy(text, source) {
  if (navigator.clipboard) await navigator.clipboard.writeText(text);
  else {
    // A shared server on plain HTTP is not given the clipboard's own interface.
    const area = document.body.appendChild(el("textarea", { class: "unseen" }, text));
    area.select();
    document.execCommand("copy");
    area.remove();
    source.focus();
  }
  source.firstChild.replaceWith(icon("tick"));
  setTimeout(() => source.firstChild.replaceWith(icon("copy")), FLASH_MILLISECONDS);
  announce("Copied.");
}

function exports(result, view) {
  const files = [
    ["Trace as Markdown", "md", view.markdown],
    ["Trace as JSON", "json", JSON.stringify(result, null, 2)],
    ["Graph as Mermaid", "mmd", view.mermaid],
    ["Picture as SVG", "svg", view.svg],
  ];
  const save = (ending, text) => {
    const href = URL.createObjectURL(new Blob([text]));
    el("a", { href, download: `quod-${result.history_id ?? "result"}.${ending}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    close();
  };
  const close = () => {
    menu.open = false;
    menu.firstChild.focus();
  };
  const menu = el(
    "details",
    {
      class: "menu",
      onkeydown: (event) => event.key === "Escape" && close(),
      onfocusout: ({ relatedTarget }) =>
        relatedTarget && !menu.contains(relatedTarget) && (menu.open = false),
    },
    el("summary", { class: "quiet" }, icon("save"), "Export"),
    el(
      "div",
      {},
      files.map(
        ([label, ending, text]) =>
          text && button({ class: "quiet", onclick: () => save(ending, text) }, label),
      ),
    ),
  );
  return menu;
}

addEventListener("click", ({ target }) => {
  const menu = document.querySelector(".menu[open]");
  if (menu && !menu.contains(target)) menu.open = false;
});

function marks({ history_id: id, mark }, guarded) {
  const choose = async (source) => {
    const chosen = source.ariaPressed === "true" ? null : source.value;
    await call("PATCH", `history/${id}`, { mark: chosen });
    for (const each of buttons) each.ariaPressed = String(each.value === chosen);
  };
  const buttons = [
    ["right", "tick"],
    ["wrong", "close"],
  ].map(([value, face]) =>
    button(
      {
        class: `quiet ${value}`,
        value,
        "aria-pressed": String(mark === value),
        onclick: guarded(choose),
      },
      icon(face),
      `Mark ${value}`,
    ),
  );
  return buttons;
}

/** Deleting cannot be undone, so the first press only asks. */
export function deleter(id, guarded, onDeleted, name = "Delete from history") {
  const question = el("span", { hidden: true }, "Delete?");
  const ask = (asking) => {
    question.hidden = !asking;
    control.ariaLabel = asking ? "Delete? Press again to confirm" : name;
  };
  const press = async () => {
    if (question.hidden) return ask(true);
    await call("DELETE", `history/${id}`);
    onDeleted(id);
  };
  const control = button(
    {
      class: "quiet delete",
      "aria-label": name,
      title: "Delete",
      onclick: guarded(press),
      onblur: () => ask(false),
    },
    icon("bin"),
    question,
  );
  return control;
}
