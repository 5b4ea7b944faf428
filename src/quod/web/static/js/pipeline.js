// The row of stages, which light up as their events arrive.

import { byId, capitalised, duration, el, fill } from "./dom.js";

const ORDER = [
  "read",
  "parse",
  "retrieve",
  "plan",
  "translate",
  "execute",
  "repair",
  "prose",
  "check",
  "vote",
];
const EXPECTED = ["read", "execute", "check"];

export class Pipeline {
  #stages = new Map(EXPECTED.map((name) => [name, newStage()]));
  #started = performance.now();
  #clock;

  constructor() {
    const tick = () => (byId("clock").textContent = `${Math.floor(this.#elapsed())} s`);
    this.#clock = setInterval(tick, 500);
    tick();
    this.#draw();
  }

  add({ type, id, stage: name, by, failed }) {
    if (type !== "started" && type !== "step") return;
    const stage = this.#stages.get(name) ?? newStage();
    this.#stages.set(name, stage);
    if (by === "model") stage.by = by;
    if (type === "started") stage.running.add(id);
    else {
      stage.running.delete(id);
      stage.ended = failed && stage.ended !== "done" ? "failed" : "done";
    }
    this.#draw();
  }

  /** `seconds` is the server's own timing, if it gave one. */
  end(seconds) {
    clearInterval(this.#clock);
    byId("clock").textContent = duration(seconds || this.#elapsed());
    for (const [name, stage] of this.#stages) {
      if (stage.running.size) stage.ended = "stopped";
      if (!stage.ended) this.#stages.delete(name);
      stage.running.clear();
    }
    this.#draw();
  }

  #elapsed() {
    return (performance.now() - this.#started) / 1000;
  }

  #draw() {
    const names = [...this.#stages.keys()].sort((a, b) => ORDER.indexOf(a) - ORDER.indexOf(b));
    fill(
      byId("stages"),
      names.map((name) => chip(name, this.#stages.get(name))),
    );
  }
}

const newStage = () => ({ by: "rules", running: new Set(), ended: null });

function chip(name, { by, running, ended }) {
  const state = running.size ? "running" : (ended ?? "waiting");
  return el(
    "li",
    { class: `stage by-${by}`, "data-stage": name, "data-state": state },
    capitalised(name),
    el("span", { class: "unseen" }, `, ${by === "model" ? "by the model" : "exact"}, ${state}`),
  );
}
