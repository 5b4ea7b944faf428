// The drawer of past results.

import { deleter } from "./actions.js";
import { call } from "./api.js";
import { button, byId, debounced, el } from "./dom.js";
import { forget, reopen } from "./workbench.js";

const PAGE = 40;

const dialog = byId("history");
const list = byId("history-list");
const search = byId("history-search");
const note = byId("history-note");

async function load(signal, before) {
  const query = new URLSearchParams({ q: search.value, limit: PAGE, ...(before && { before }) });
  try {
    const entries = await call("GET", `history?${query}`, undefined, signal);
    if (!before) list.replaceChildren();
    list.append(...entries.map(item));
    byId("history-more").hidden = entries.length < PAGE;
    const none = search.value.trim()
      ? "Nothing has those words."
      : "What you solve will be kept here.";
    note.textContent = list.childElementCount ? "" : none;
  } catch (error) {
    if (!signal?.aborted) note.textContent = error.message;
  }
}

function when(created) {
  const date = new Date(created);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, today ? { timeStyle: "short" } : { dateStyle: "medium" });
}

function item({ id, created, problem, outcome, answer, unit, evidence, mark }) {
  const open = () => {
    dialog.close();
    reopen(id);
  };
  const guarded = (action) => () => action().catch((error) => (note.textContent = error.message));
  const onDeleted = () => {
    row.remove();
    forget(id);
    search.focus();
  };
  const measure = unit && !answer?.endsWith(unit) ? ` ${unit}` : "";
  const said = answer === null ? outcome.replace("_", " ") : answer + measure;
  const row = el(
    "li",
    { "data-id": id },
    button(
      { class: "past", onclick: open },
      el("span", { class: "past-problem" }, problem),
      el("span", { class: "past-answer" }, said),
      el(
        "span",
        { class: "hint" },
        evidence && el("span", { "data-evidence": evidence }, evidence),
        mark && el("span", { class: mark }, `marked ${mark}`),
        el("time", { datetime: created }, when(created)),
      ),
    ),
    deleter(id, guarded, onDeleted, `Delete ${problem.slice(0, 60)}`),
  );
  return row;
}

export function startHistory() {
  byId("open-history").addEventListener("click", () => {
    dialog.showModal();
    load();
  });
  search.addEventListener("input", debounced(120, load));
  byId("history-more").addEventListener("click", () => load(undefined, list.lastChild?.dataset.id));
}
