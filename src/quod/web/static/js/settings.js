// The settings dialog. A change is kept as soon as it is made.

import { call, stream } from "./api.js";
import * as choices from "./choices.js";
import { byId, debounced, duration, el, fill } from "./dom.js";
import { addNotice } from "./notices.js";
import { preferences, remember } from "./preferences.js";

const TITLES = {
  embedded: "Built in, on this machine",
  ollama: "Ollama",
  openrouter: "OpenRouter",
  openai: "OpenAI",
  anthropic: "Anthropic",
  gemini: "Google Gemini",
  compatible: "An OpenAI-compatible server",
  t5: "The T5 models trained here",
  [choices.NO_MODEL]: "No model: rules only",
};
const ADDRESSES = { ollama: "http://127.0.0.1:11434", compatible: "http://localhost:8000/v1" };
const OTHER = "\n"; // no model has this name

const dialog = byId("settings");
const report = byId("test-report");
let listed = [];
let testing = null;

const option = (value, text) => el("option", { value }, text);
const chosenModel = () => choices.providerChoices().model || choices.defaultModel();
const needsDownload = () =>
  choices.provider() === "embedded" &&
  !choices.server.embedded.find(({ name }) => name === chosenModel())?.downloaded;

function drawChip() {
  const none = choices.provider() === choices.NO_MODEL;
  const name =
    chosenModel()
      ?.split("/")
      .pop()
      .replace(/(-Instruct)?([-.]gguf)?$/i, "") ?? TITLES[choices.provider()];
  const chip = fill(byId("model-chip"), el("span", {}, none ? "Rules only" : `Model: ${name}`));
  chip.classList.toggle("by-model", !none);
  chip.classList.toggle("by-rules", none);
  chip.hidden = false;
  if (!testing)
    byId("test").textContent = needsDownload() ? "Download and test" : "Test connection";
}

function drawFields() {
  const { server } = choices;
  const provider = choices.provider();
  const { base_url = "", api_key = "" } = choices.providerChoices();
  const usable = ({ name }) =>
    choices.modelsAllowed() && (name !== "embedded" || server.embedded.length);
  const offered = [...server.providers.filter(usable).map(({ name }) => name), choices.NO_MODEL];
  fill(
    byId("provider"),
    offered.map((name) => option(name, TITLES[name] ?? name)),
  ).value = provider;
  const own = provider === server.settings.provider;
  Object.assign(byId("base-url"), {
    value: base_url,
    placeholder: own ? "The server’s choice" : (ADDRESSES[provider] ?? ""),
  });
  const cloud = server.providers.find(({ name }) => name === provider)?.cloud;
  Object.assign(byId("key"), {
    value: api_key,
    placeholder: cloud && !server.server_keys ? "" : "Optional",
  });
  byId("effort").value = preferences.effort ?? server.settings.effort;
  byId("web").checked = preferences.web ?? server.settings.web;
  byId("timeout").value = preferences.timeout ?? server.settings.timeout;

  const none = provider === choices.NO_MODEL;
  byId("base-url-field").hidden = server.shared || !(provider in ADDRESSES);
  byId("key-field").hidden = none || ["embedded", "t5"].includes(provider);
  const chats = !none && provider !== "t5";
  byId("web-field").hidden = !chats || server.settings.local_only;
  byId("effort-field").hidden = byId("test").hidden = !chats;
  byId("model-field").hidden = none;
  listed = [];
  drawModels();
  listModels();
}

function drawModels() {
  const model = choices.providerChoices().model ?? "";
  const usual = choices.defaultModel();
  const names = new Set([...listed, model].filter((name) => name && name !== usual));
  const closed = choices.server.shared && choices.provider() === "embedded";
  fill(
    byId("model"),
    option("", usual ? `${usual} (default)` : "The provider’s default"),
    [...names].map((name) => option(name, name)),
    !closed && option(OTHER, "Another…"),
  ).value = names.has(model) ? model : "";
  byId("other-model").hidden = true;
  drawChip();
}

const listModels = debounced(0, async (signal) => {
  const note = byId("model-note");
  const provider = choices.provider();
  const { api_key, base_url } = choices.providerChoices();
  const { providers, server_keys, settings } = choices.server;
  if (provider === choices.NO_MODEL) return;
  if (providers.find(({ name }) => name === provider).cloud && !api_key && !server_keys) {
    note.textContent = "Enter a key to list the models.";
  } else if (provider === "compatible" && !base_url && settings.provider !== provider) {
    note.textContent = "Enter the address to list the models.";
  } else {
    note.textContent = "Listing the models…";
    try {
      listed = (await call("POST", "models", choices.modelChoice(), signal)).models;
      const count = `${listed.length} ${listed.length === 1 ? "model" : "models"} listed by the provider.`;
      note.textContent =
        provider === "embedded" ? "A model is downloaded once, when it is first needed." : count;
      if (byId("other-model").hidden) drawModels();
    } catch (error) {
      if (!signal.aborted) note.textContent = error.message;
    }
  }
});

async function test() {
  if (testing) return testing.abort();
  const { signal } = (testing = new AbortController());
  const say = (text, look) => fill(report, el("p", { class: look }, text));
  byId("test").textContent = "Stop the test";
  say("Asking the model…", "hint");
  try {
    const { model, seconds } = await stream("models/test", choices.modelChoice(), signal, (event) =>
      addNotice(report, event),
    );
    say(`Connected: ${model} replied in ${duration(seconds)}.`, "right");
    await choices.fetchServer();
  } catch (error) {
    if (signal.aborted) report.replaceChildren();
    else say(error.message, "fault");
  }
  testing = null;
  drawChip();
}

const CHANGES = {
  provider({ value }) {
    remember({ provider: value });
    drawFields();
  },
  "base-url"({ value }) {
    choices.chooseForProvider({ base_url: value.trim() });
    listModels();
  },
  key({ value }) {
    choices.chooseForProvider({ api_key: value.trim() });
    listModels();
  },
  model({ value }) {
    byId("other-model").hidden = value !== OTHER;
    if (value === OTHER) byId("other-model").focus();
    else choices.chooseForProvider({ model: value });
  },
  "other-model": ({ value }) => choices.chooseForProvider({ model: value.trim() }),
  effort: ({ value }) => remember({ effort: value }),
  web: ({ checked }) => remember({ web: checked }),
  timeout: (input) =>
    input.reportValidity() && remember({ timeout: input.valueAsNumber || undefined }),
};

async function open() {
  dialog.showModal();
  try {
    if (!choices.server) await choices.fetchServer();
    drawFields();
  } catch (error) {
    fill(report, el("p", { class: "fault" }, error.message));
  }
}

export function startSettings() {
  for (const id of ["open-settings", "model-chip"]) byId(id).addEventListener("click", open);
  byId("test").addEventListener("click", test);
  byId("settings-form").addEventListener("submit", (event) => event.preventDefault());
  byId("settings-form").addEventListener("change", ({ target }) => {
    CHANGES[target.id](target);
    if (!testing) report.replaceChildren();
    drawChip();
  });
  // If this fails, opening the dialog tries again and says why.
  choices.fetchServer().then(drawChip, () => {});
}
