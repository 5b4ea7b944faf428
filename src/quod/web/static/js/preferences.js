// What this browser remembers: the settings, the keys, the token and the look.

const NAME = "quod";
const VERSION = 1;

function read() {
  try {
    const stored = JSON.parse(localStorage.getItem(NAME));
    return stored?.version === VERSION ? stored : null;
  } catch {
    return null;
  }
}

export const preferences = { version: VERSION, providers: {}, ...read() };

// Otherwise a second tab would write back a key that the first had removed.
addEventListener("storage", () => Object.assign(preferences, { providers: {} }, read()));

export function remember(changes) {
  Object.assign(preferences, changes);
  try {
    localStorage.setItem(NAME, JSON.stringify(preferences));
  } catch {
    // Storage is blocked, so the choice lasts as long as the page.
  }
}
