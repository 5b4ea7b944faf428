// The box that a problem is typed in: its two modes, its keys and its preview.

import { call } from "./api.js";
import { byId, debounced, growing, scrolling, show } from "./dom.js";
import { mixed } from "./math.js";

const LONGEST_PREVIEW = 4000;
const LONGEST_PROBLEM = 2_000_000;
const MODIFIER = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";

const form = byId("composer");
const problem = growing(byId("problem"));
const working = growing(byId("working"));
const preview = scrolling(byId("preview"));

const checking = () => form.elements.mode.value === "check";
const enterSubmits = () => !checking() && !/\n|^```/.test(problem.value);

const updatePreview = debounced(90, async (signal) => {
  const text = problem.value.trim();
  const wanted = text && text.length <= LONGEST_PREVIEW;
  const pieces = wanted ? await call("POST", "preview", { text }, signal).catch(() => []) : [];
  if (!signal.aborted) show(preview, pieces.some((piece) => piece.latex) && mixed(pieces));
});

function refresh() {
  byId("working-field").hidden = !checking();
  byId("submit").textContent = checking() ? "Check" : "Solve";
  byId("keys").textContent = enterSubmits()
    ? "Enter to solve · Shift+Enter for a new line"
    : `${MODIFIER}+Enter to ${checking() ? "check" : "solve"}`;
  problem.classList.toggle("long", problem.value.length > 110 || problem.value.includes("\n"));
}

/** Fills the box. With `answer` it is in checking mode. */
export function compose(text, answer) {
  form.elements.mode.value = answer === undefined ? "solve" : "check";
  problem.value = text;
  working.value = answer ?? "";
  refresh();
  for (const area of [problem, working]) area.dispatchEvent(new Event("input"));
}

export function setBusy(busy) {
  const [going, coming] = busy ? ["submit", "stop"] : ["stop", "submit"];
  const hadFocus = document.activeElement === byId(going);
  byId(coming).hidden = false;
  byId(going).hidden = true;
  if (hadFocus) byId(coming).focus({ preventScroll: true });
  form.classList.toggle("busy", busy);
}

export function startComposer(onSubmit, onRefusal) {
  // Laying out a far longer text would hang the tab before the server could refuse it.
  form.addEventListener("paste", (event) => {
    const { length } = event.clipboardData.getData("text");
    if (length <= LONGEST_PROBLEM) return;
    event.preventDefault();
    const [has, limit] = [length, LONGEST_PROBLEM].map((count) => count.toLocaleString("en"));
    onRefusal(`The pasted text has ${has} characters; the limit is ${limit}.`);
  });
  form.addEventListener("change", refresh);
  // In the capturing phase, so that the type's size is settled before the box is fitted to it.
  form.addEventListener("input", refresh, true);
  problem.addEventListener("input", updatePreview);
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    const plain = event.target === problem && !event.shiftKey && enterSubmits();
    if (plain || event.ctrlKey || event.metaKey) {
      event.preventDefault();
      form.requestSubmit();
    }
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const empty = [problem, ...(checking() ? [working] : [])].find((area) => !area.value.trim());
    if (empty) empty.focus();
    else onSubmit({ problem: problem.value, ...(checking() && { answer: working.value }) });
  });
  refresh();
  updatePreview();
}
