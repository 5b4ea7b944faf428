// Calls to the server.

import { askForToken } from "./access.js";
import { preferences } from "./preferences.js";

const UNREACHABLE = "Quod's server does not answer. Is `quod serve` still running?";

export class ApiError extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

async function send(method, path, body, signal) {
  const token = preferences.token;
  const headers = {
    "Content-Type": "application/json",
    ...(token && { Authorization: `Bearer ${token}` }),
  };
  const response = await reaching(
    fetch(`/api/${path}`, { method, headers, signal, body: JSON.stringify(body) }),
    signal,
  );
  if (response.ok) return response;
  if (response.status === 401 && (token !== preferences.token || (await askForToken()))) {
    return send(method, path, body, signal);
  }
  if (response.status === 413) throw new ApiError(await response.text(), response.status);
  const reply = await response.json().catch(() => ({}));
  throw new ApiError(reply.detail ?? `The server replied ${response.status}.`, response.status);
}

async function reaching(promise, signal) {
  try {
    return await promise;
  } catch (error) {
    throw signal?.aborted ? error : new ApiError(UNREACHABLE);
  }
}

export async function call(method, path, body, signal) {
  const response = await send(method, path, body, signal);
  return response.status === 204 ? null : reaching(response.json(), signal);
}

/** Passes on each event, and returns the result. Aborting closes the connection, which ends the work. */
export async function stream(path, body, signal, onEvent) {
  const response = await send("POST", path, body, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (;;) {
    const { done, value } = await reaching(reader.read(), signal);
    if (done) throw new ApiError(UNREACHABLE);
    const messages = (pending + value).split("\n\n");
    pending = messages.pop();
    for (const message of messages) {
      const [, name, json] = /^event: (\w+)\ndata: (.*)$/s.exec(message) ?? [];
      if (!name) continue;
      const data = JSON.parse(json);
      if (name === "result") return data;
      if (name === "error") throw new ApiError(data.detail, data.status);
      onEvent(data);
    }
  }
}
