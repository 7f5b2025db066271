// Builds SVG through the DOM, so that a user's text is never parsed as markup.

/** @param {number} value */
export const roundCoordinate = (value) => Math.round(100 * value) / 100;

/**
 * @param {string} tagName
 * @param {Record<string, string | number | false | null | undefined>} [attributes] Numbers are rounded. A falsy value
 *   other than 0 omits its attribute.
 * @param {(Node | string)[]} [children]
 */
export function createSvgElement(tagName, attributes = {}, children = []) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tagName);
  for (const [name, value] of Object.entries(attributes)) {
    if (!value && value !== 0) continue;
    element.setAttribute(name, String(typeof value === "number" ? roundCoordinate(value) : value));
  }
  // Spreading could exceed the limit on the number of arguments.
  for (const child of children) element.append(child);
  return element;
}

/** Replaces control characters with spaces, since XML cannot represent them. @param {Element} svg */
export function serializeSvg(svg) {
  const markup = new XMLSerializer().serializeToString(svg).replace(/[^\P{Cc}\t\n]|[\ufffe\uffff]/gu, " ");
  return new Blob(['<?xml version="1.0" encoding="UTF-8"?>\n', markup], { type: "image/svg+xml" });
}

/**
 * Returns the baseline of text that is centered on `centerY`. Vector editors ignore `dominant-baseline`.
 * @param {number} centerY
 * @param {number} fontSize
 */
export const getBaselineY = (centerY, fontSize) => centerY + 0.35 * fontSize;
