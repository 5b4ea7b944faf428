// What is folded away: the model's text as it streams, hints, programs, repairs and the log.

import { byId, code, duration, el, fill, scrolling } from "./dom.js";
import { markdown, unfenced } from "./markdown.js";

const TITLES = {
  reasoning: "Model’s reasoning",
  hints: "Hints",
  programs: "Programs",
  repairs: "Repairs",
  log: "Execution log",
};
const TICKER_CHARACTERS = 90;

export class Folds {
  #folds = {};
  #steps = new Map();
  #replies = new Map();

  constructor() {
    for (const [name, title] of Object.entries(TITLES)) {
      const count = el("span", { class: "count" });
      const ticker = el("span", { class: "ticker", "aria-hidden": "true" });
      const body = el("div", { class: "fold-body" });
      const details = el(
        "details",
        { id: `fold-${name}`, hidden: true },
        el("summary", {}, title, count, ticker),
        body,
      );
      this.#folds[name] = { details, count, ticker, body };
    }
    fill(
      byId("folds"),
      Object.values(this.#folds).map((fold) => fold.details),
    ).hidden = true;
  }

  add(event) {
    if (event.type === "started" && event.by === "model") this.#reply(event);
    if (event.type === "text") this.#write(event);
    if (event.type === "step") this.#finish(event);
  }

  end() {
    this.#folds.reasoning.ticker.textContent = "";
  }

  #append(name, ...children) {
    const { details, count, body } = this.#folds[name];
    body.append(el("div", { class: "entry" }, children));
    count.textContent = body.childElementCount;
    details.hidden = byId("folds").hidden = false;
  }

  #reply({ id, why }) {
    if (!this.#replies.has(id)) {
      const reply = {
        reasoning: el("div", { class: "thought raw" }),
        answer: el("div", { class: "raw" }),
      };
      this.#replies.set(id, reply);
      this.#append("reasoning", el("h3", {}, why), reply.reasoning, reply.answer);
    }
    return this.#replies.get(id);
  }

  #write({ id, channel, text }) {
    const place = this.#replies.get(id)?.[channel];
    if (!place) return;
    place.append(text);
    // Several replies stream at once, and a ticker that changed between them could not be read.
    const first = [...this.#replies.keys()].find((other) => !this.#steps.has(other));
    if (id === first)
      this.#folds.reasoning.ticker.textContent = place.textContent.slice(-TICKER_CHARACTERS);
  }

  #finish(step) {
    const { id, stage, tool, by, input, output, why, failed } = step;
    this.#steps.set(id, step);
    if (by === "model") {
      const { reasoning, answer } = this.#reply(step);
      fill(reasoning, step.reasoning && scrolling(markdown(step.reasoning))).classList.remove(
        "raw",
      );
      // A reply that broke off has only its fault as output, so what was streamed stays.
      if (failed) answer.append(el("p", { class: "hint" }, output));
      else
        fill(
          answer,
          stage === "prose" ? scrolling(markdown(output)) : code(unfenced(output)),
        ).classList.remove("raw");
    }
    if (stage === "retrieve" && by !== "model")
      this.#append("hints", el("h3", {}, why), el("p", { class: "raw" }, output));
    if (stage === "execute" && tool === "programs") {
      this.#append(
        "programs",
        code(input),
        el(
          "p",
          { class: `raw ${failed ? "fault" : ""}` },
          `${failed ? "Failed" : "Gave"}: ${output}`,
        ),
      );
    }
    if (stage === "repair") {
      const cause = step.needs.map((need) => this.#steps.get(need)?.output).join("\n");
      this.#append(
        "repairs",
        el("h3", {}, "What went wrong"),
        code(cause),
        el("h3", {}, "The model’s repair"),
        code(unfenced(output)),
      );
    }
    const line = `${id.padEnd(5)} ${stage.padEnd(9)} ${tool} · ${duration(step.seconds)}${failed ? " · failed" : ""}`;
    this.#append(
      "log",
      el("p", { class: failed && "fault" }, line),
      el("p", { class: "hint" }, output),
    );
  }
}
