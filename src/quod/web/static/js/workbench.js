// One problem at a time: sends it, follows its events, and lays out its result.

import { showAnswer, showTrouble } from "./answer.js";
import { ApiError, call, stream } from "./api.js";
import { requestSettings } from "./choices.js";
import { compose, setBusy } from "./composer.js";
import { announce, byId, show } from "./dom.js";
import { showExamples } from "./examples.js";
import { showFigure } from "./figure.js";
import { Folds } from "./folds.js";
import { showGraph } from "./graph.js";
import { addNotice } from "./notices.js";
import { Pipeline } from "./pipeline.js";
import { showReading } from "./reading.js";
import { showChecks, showSteps } from "./steps.js";
import { showVerdict } from "./verdict.js";

const SETTINGS_STATUSES = [400, 403, 422, 502];

let current = null;

/** Ends whatever was under way, and starts the next in an empty workbench. */
function begin({ keepReading = false } = {}) {
  current?.controller.abort();
  current?.pipeline.end();
  for (const id of ["notices", "verdict", "answer", "steps", "figure", "checks", "graph"])
    show(byId(id));
  byId("explanation").hidden = !keepReading;
  byId("welcome").hidden = true;
  byId("run").hidden = byId("solution").hidden = byId("notices").hidden = false;
  showExamples(false);
  setBusy(false);
  return (current = {
    controller: new AbortController(),
    pipeline: new Pipeline(),
    folds: new Folds(),
  });
}

export function clear() {
  begin().pipeline.end();
  byId("run").hidden = true;
  byId("welcome").hidden = false;
  showExamples(true);
  compose("");
  locate(null);
  byId("problem").focus();
}

export function stop() {
  current?.controller.abort();
}

export const refuse = (reason) => fail(begin(), new ApiError(reason));

/** With `answer` it checks. An `edited` reading runs with no model; if it is refused, the reason is returned. */
export async function submit({ problem, answer, edited = false }) {
  const run = begin({ keepReading: edited });
  const body = { ...requestSettings(edited), problem, answer };
  const path = `${answer === undefined ? "solve" : "check"}/stream?view=true`;
  setBusy(true);
  announce("Working…");
  try {
    const { view, ...reply } = await stream(path, body, run.controller.signal, (event) => {
      run.pipeline.add(event);
      run.folds.add(event);
      addNotice(byId("notices"), event);
    });
    const result = answer === undefined ? reply : reply.result;
    run.pipeline.end(result.seconds);
    if (edited && !result.reading) return refusal(result);
    present(result, view, { answer, edited });
    if (answer !== undefined && result.outcome !== "invalid") showVerdict(reply, answer);
    announce(answer === undefined ? summary(result, view) : `${reply.verdict}. ${reply.reason}`);
    locate(answer === undefined ? result.history_id : null);
    reveal(edited);
  } catch (error) {
    if (run === current) fail(run, error);
  } finally {
    if (run === current) {
      run.folds.end();
      setBusy(false);
    }
  }
}

export async function reopen(id) {
  const run = begin();
  try {
    const { view, ...result } = await call(
      "GET",
      `history/${id}?view=true`,
      undefined,
      run.controller.signal,
    );
    for (const step of result.trace) {
      run.pipeline.add({ ...step, type: "step" });
      run.folds.add({ ...step, type: "step" });
    }
    run.pipeline.end(result.seconds);
    compose(result.problem);
    present(result, view, {});
    announce(summary(result, view));
    locate(id);
    scrollTo(0, 0);
  } catch (error) {
    if (run === current) fail(run, error);
  }
}

/** For an entry that has been deleted. */
export function forget(id) {
  if (locatedEntry() !== id) return;
  history.replaceState(null, "", location.pathname);
  clear();
}

function present(result, view, { answer, edited }) {
  showAnswer(result, view, { edited, onDeleted: forget });
  showReading(result.reading, (problem) => submit({ problem, answer, edited: true }));
  showSteps(result);
  showFigure(result, view);
  showChecks(result);
  byId("explanation").hidden = !byId("explanation").querySelector("section:not([hidden])");
  if (result.outcome === "invalid") byId("folds").hidden = true;
  else showGraph(result);
}

const refusal = ({ outcome, reason }) =>
  outcome === "invalid"
    ? reason
    : "No rule reads this. Check it for a slip, or for words outside the reading language.";

const summary = (result, view) => `${view.headline}. ${view.evidence ?? result.reason ?? ""}`;

function fail(run, error) {
  run.pipeline.end();
  const stopped = run.controller.signal.aborted;
  const [title, detail] = stopped
    ? ["Stopped", "The work has ended, and nothing was kept."]
    : ["That did not work", error.message];
  showTrouble(title, detail, { settings: SETTINGS_STATUSES.includes(error.status) });
  announce(`${title}. ${detail}`);
  locate(null);
  if (!stopped && !(error instanceof ApiError)) throw error;
}

/** Brings the answer into view, and keeps the keyboard's place if its element has gone. */
function reveal(edited) {
  const card = byId(byId("verdict").hidden ? "answer" : "verdict");
  if (edited || !document.activeElement.offsetParent) {
    card.tabIndex = -1;
    card.focus({ preventScroll: true });
  }
  card.scrollIntoView({ block: "nearest" });
}

export const locatedEntry = () => Number(/^#(\d+)$/.exec(location.hash)?.[1]) || null;

/** A kept result has an address, so reloading and going back both work. */
function locate(id) {
  if (id !== locatedEntry()) history.pushState(null, "", id ? `#${id}` : location.pathname);
}
