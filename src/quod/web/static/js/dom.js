// Builds elements. A string child always becomes a text node, never markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

export const el = (tag, attributes, ...children) =>
  dress(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  dress(document.createElementNS(SVG, tag), attributes, children);

function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replaces the children; arrays are flattened, and empty values are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** As `fill`, and the element is hidden if that leaves it empty. */
export function show(element, ...children) {
  element.hidden = !fill(element, children).hasChildNodes();
}

export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", "aria-hidden": "true" },
    svg("use", { href: `/static/icons.svg#${name}` }),
  );

export const button = (attributes, ...children) =>
  el("button", { type: "button", ...attributes }, children);

export const heading = (text) => el("h2", { class: "eyebrow" }, text);

const overflow = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const tall =
      target.scrollHeight > target.clientHeight && getComputedStyle(target).overflowY !== "hidden";
    if (tall || target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
    markCut(target);
  }
});

/** A phone shows no scroll bar, so a formula that is cut off would pass for a whole one. */
function markCut(element) {
  const beyond = element.scrollWidth - element.clientWidth - element.scrollLeft;
  element.classList.toggle("cut", beyond > 4);
}

/** The element scrolls, and is a tab stop for as long as it overflows. */
export function scrolling(element) {
  element.classList.add("scrolls");
  overflow.observe(element);
  element.addEventListener("scroll", () => markCut(element), { passive: true });
  return element;
}

export const code = (text) => scrolling(el("pre", { class: "code" }, text));

/** A text area that is as tall as its text. */
export function growing(area) {
  const fit = () => {
    area.style.height = "auto";
    area.style.height = `${area.scrollHeight + area.offsetHeight - area.clientHeight}px`;
  };
  let width = 0;
  area.addEventListener("input", fit);
  new ResizeObserver(() => {
    if (area.clientWidth !== width) requestAnimationFrame(fit);
    width = area.clientWidth;
  }).observe(area);
  document.fonts.ready.then(fit);
  return area;
}

export function announce(text) {
  byId("status").textContent = text;
}

export const duration = (seconds) =>
  seconds < 1 ? `${Math.max(1, Math.round(seconds * 1000))} ms` : `${seconds.toFixed(1)} s`;

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** Calls `action` once the calls have paused, with a signal that a later call aborts. */
export function debounced(milliseconds, action) {
  let timer, latest;
  return () => {
    clearTimeout(timer);
    latest?.abort();
    const { signal } = (latest = new AbortController());
    timer = setTimeout(() => action(signal), milliseconds);
  };
}
