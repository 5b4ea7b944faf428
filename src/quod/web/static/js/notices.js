// Notices and download bars.

import { el } from "./dom.js";

const megabytes = (bytes) => Math.round(bytes / 1e6).toLocaleString("en");

export function addNotice(container, event) {
  if (event.type === "notice") container.append(el("p", { class: "hint" }, event.text));
  if (event.type !== "progress") return;
  const bar =
    [...container.children].find((child) => child.dataset.label === event.label) ??
    container.appendChild(
      el(
        "label",
        { class: "download", "data-label": event.label },
        el("span", {}, event.label),
        el("span", {}),
        el("progress", {}),
      ),
    );
  const [, amount, progress] = bar.children;
  amount.textContent = `${megabytes(event.done)} of ${megabytes(event.total)} MB`;
  Object.assign(progress, { max: event.total || 1, value: event.done });
}
