// The model that this browser has chosen, over the server's own, as a request states it.

import { call } from "./api.js";
import { preferences, remember } from "./preferences.js";

export const NO_MODEL = "none";

/** The server's providers and settings, once they have been fetched. */
export let server = null;

export async function fetchServer() {
  server = await call("GET", "models");
}

export const modelsAllowed = () => server.settings.use_model || !server.shared;

export function provider() {
  const offered = modelsAllowed() ? server.providers.map(({ name }) => name) : [];
  if ([...offered, NO_MODEL].includes(preferences.provider)) return preferences.provider;
  return server.settings.use_model ? server.settings.provider : NO_MODEL;
}

/** The model, address and key. Each provider has its own, so a key never goes to another. */
export const providerChoices = () => preferences.providers[provider()] ?? {};

export function chooseForProvider(changes) {
  remember({
    providers: { ...preferences.providers, [provider()]: { ...providerChoices(), ...changes } },
  });
}

export function defaultModel() {
  const name = provider();
  if (name === "embedded") return server.embedded[0]?.name;
  const own = name === server.settings.provider && server.settings.model;
  return own || server.providers.find((each) => each.name === name)?.default_model;
}

export function modelChoice() {
  const { model, base_url, api_key } = providerChoices();
  return { provider: provider(), model, api_key, ...(!server.shared && { base_url }) };
}

export function requestSettings(withoutModel) {
  const { timeout, effort, web } = preferences;
  if (withoutModel || (server ? provider() : preferences.provider) === NO_MODEL)
    return { timeout, use_model: false };
  // Until the server has said what it offers, only what the user chose can be sent.
  const chosen = server
    ? modelChoice()
    : { provider: preferences.provider, ...preferences.providers[preferences.provider] };
  return {
    timeout,
    effort,
    web: server?.settings.local_only ? false : web,
    use_model: chosen.provider && true,
    ...chosen,
  };
}
