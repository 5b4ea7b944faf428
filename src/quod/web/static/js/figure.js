// The picture, which the server draws.

import { byId, el, heading, scrolling, show } from "./dom.js";

// Below this share of its own width a picture's labels cannot be read, so it scrolls instead.
const SMALLEST_SCALE = 0.72;
const WIDEST_IN_A_COLUMN = 680;

/** A board, a schedule or a graph says more than the list of numbers that encodes it. */
export const pictureIsAnswer = ({ figure, witness, answer }) =>
  Boolean(figure && witness && answer?.startsWith("["));

export function picture({ figure }, view) {
  const drawing = DOMPurify.sanitize(view.svg, {
    USE_PROFILES: { svg: true },
    ADD_ATTR: ["role"],
    RETURN_DOM_FRAGMENT: true,
  }).firstElementChild;
  drawing.classList.add(figure.kind);
  if (!["plot", "board", "graph"].includes(figure.kind)) {
    drawing.style.minWidth = `${drawing.getAttribute("width") * SMALLEST_SCALE}px`;
  }
  return scrolling(el("div", { class: "picture" }, drawing));
}

export function showFigure(result, view) {
  const shown = view.svg && !pictureIsAnswer(result) && picture(result, view);
  const beside = shown && shown.firstChild.getAttribute("width") <= WIDEST_IN_A_COLUMN;
  byId("explanation").classList.toggle("stacked", !beside);
  show(byId("figure"), shown && [heading("Picture"), shown]);
}
