// The picture, which the server draws.

import { byId, el, heading, scrolling, show } from "./dom.js";

// Below this share of its own width a picture's labels cannot be read, so it scrolls instead.
const SMALLEST_SCALE = 0.72;
const WIDEST_IN_A_COLUMN = 680;

export function showFigure(source, kind) {
  const card = byId("figure");
  byId("explanation").classList.add("stacked");
  if (!source) return show(card);
  const picture = DOMPurify.sanitize(source, {
    USE_PROFILES: { svg: true },
    ADD_ATTR: ["role"],
    RETURN_DOM_FRAGMENT: true,
  }).firstElementChild;
  picture.classList.add(kind);
  const width = Number(picture.getAttribute("width"));
  if (!["plot", "board", "graph"].includes(kind)) picture.style.minWidth = `${width * SMALLEST_SCALE}px`;
  byId("explanation").classList.toggle("stacked", width > WIDEST_IN_A_COLUMN);
  show(card, heading("Picture"), scrolling(el("div", {}, picture)));
}
