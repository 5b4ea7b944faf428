// The reasoning graph, and the details of the step that is chosen in it.

import { button, byId, capitalised, code, duration, el, fill, heading, show, svg } from "./dom.js";
import { unfenced } from "./markdown.js";
import { followersIn, layOut } from "./graph-layout.js";

const ROW = 44;
const WIDEST_TRACK = 16;
const WIDEST_GUTTER = 112;

const look = (step) => (step.failed ? "failed" : `by-${step.by}`);

export function showGraph(result) {
  if (!result.trace.length) return show(byId("graph"));
  const { nodes, edges, tracks } = layOut(result.trace);
  const inspector = el("div", { class: "inspector", id: "inspector", "aria-live": "polite" });
  const choose = (chosen) => {
    rows.forEach((row, place) => {
      row.ariaPressed = String(place === chosen);
      row.tabIndex = place === chosen ? 0 : -1;
    });
    fill(inspector, details(nodes[chosen].step, result));
  };
  const rows = nodes.map(({ step, row }) =>
    button(
      {
        class: `node ${look(step)}`,
        "data-stage": step.stage,
        "aria-controls": "inspector",
        onclick: () => choose(row),
      },
      el(
        "strong",
        {},
        capitalised(step.stage),
        step.failed && el("span", { class: "unseen" }, ", failed"),
      ),
      el("span", { class: "gist" }, unfenced(step.output).slice(0, 200)),
      el("span", { class: "time" }, duration(step.seconds)),
    ),
  );
  const onkeydown = (event) => {
    const next = rows[rows.indexOf(event.target) + { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.click();
  };
  const picture = drawing(nodes, edges, tracks);
  const list = el(
    "div",
    {
      class: "nodes",
      role: "group",
      "aria-label": "Steps that ran; the arrow keys move between them",
      onkeydown,
    },
    rows,
    picture,
  );
  list.style.setProperty("--gutter", `${picture.getAttribute("width")}px`);
  list.style.setProperty("--row", `${ROW}px`);
  choose(
    Math.max(
      0,
      nodes.findLastIndex(({ step }) => step.stage === "execute"),
    ),
  );
  show(byId("graph"), heading("Reasoning graph"), el("div", { class: "traced" }, list, inspector));
}

function drawing(nodes, edges, tracks) {
  const gap = Math.min(WIDEST_TRACK, WIDEST_GUTTER / tracks);
  const x = (track) => 18 + track * gap;
  const y = (row) => (row + 0.5) * ROW;
  const bend = (x1, y1, x2, y2) => `C${x1} ${(y1 + y2) / 2} ${x2} ${(y1 + y2) / 2} ${x2} ${y2}`;
  const line = ({ from, to, track }) => {
    const [x1, y1, along, x2, y2] = [x(from.track), y(from.row), x(track), x(to.track), y(to.row)];
    const turn = Math.min(ROW, (y2 - y1) / 2);
    return svg("path", {
      d: `M${x1} ${y1}${bend(x1, y1, along, y1 + turn)}V${y2 - turn}${bend(along, y2 - turn, x2, y2)}`,
    });
  };
  const dot = ({ step, row, track }) =>
    svg("rect", {
      class: look(step),
      x: -5,
      y: -5,
      width: 10,
      height: 10,
      rx: step.by === "model" ? 5 : 2,
      transform: `translate(${x(track)} ${y(row)})`,
    });
  return svg(
    "svg",
    { width: x(tracks - 1) + 18, height: nodes.length * ROW, "aria-hidden": "true" },
    edges.map(line),
    nodes.map(dot),
  );
}

function details(step, result) {
  const checks = checksOn(step, result);
  const facts = {
    Tool: `${step.tool}${step.by === "model" ? " (a language model)" : ""}`,
    Input: step.input && code(step.input),
    [step.failed ? "Failed" : "Output"]:
      step.stage !== "check" && step.output && code(unfenced(step.output)),
    Checks: checks.length ? checks.map((text) => el("p", {}, text)) : "No check ran on this step.",
  };
  return [
    el("h3", {}, step.why),
    el(
      "dl",
      {},
      Object.entries(facts).map(
        ([name, value]) => value && [el("dt", {}, name), el("dd", {}, value)],
      ),
    ),
  ];
}

/** What the checks said that test this step, or the answer that it led straight to. */
function checksOn(step, result) {
  const later = followersIn(result.trace)(step).filter(({ stage }) =>
    ["read", "execute", "check"].includes(stage),
  );
  const own = step.stage === "check" ? step.output.split("\n") : [];
  return [...own, ...later.flatMap((follower) => checksOn(follower, result))];
}
