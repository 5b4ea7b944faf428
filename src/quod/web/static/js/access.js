// Asks for a shared server's token.

import { byId } from "./dom.js";
import { preferences, remember } from "./preferences.js";

const dialog = byId("access");
let asking = null;

byId("access-form").addEventListener("submit", (event) => {
  event.preventDefault();
  remember({ token: byId("token").value.trim() });
  dialog.close("given");
});

/** Whether one was given. Requests that are refused together share one question. */
export function askForToken() {
  asking ??= new Promise((resolve) => {
    byId("token-note").textContent = preferences.token
      ? "That token was refused. Check it with whoever runs the server."
      : "Whoever runs the server has it. It stays in this browser's storage.";
    dialog.returnValue = "";
    dialog.onclose = () => {
      asking = null;
      resolve(dialog.returnValue === "given");
    };
    dialog.showModal();
  });
  return asking;
}
