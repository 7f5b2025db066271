// Measures exported SVG figures.

/** Runs in the page: lays out the SVG `source`, and returns its content and its text layout errors. */
function measureSvg(source) {
  const svg = document.body.appendChild(new DOMParser().parseFromString(source, "image/svg+xml").documentElement);
  const queryAll = (selector) => [...svg.querySelectorAll(selector)];
  const bounds = svg.getBoundingClientRect();
  const textBoxes = queryAll("text").map((text) => text.getBoundingClientRect());
  const isClipped = (box) =>
    box.left < bounds.left - 1 ||
    box.right > bounds.right + 1 ||
    box.top < bounds.top - 2 ||
    box.bottom > bounds.bottom + 1;
  const intersects = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
  const overlapsEarlierBox = (box, index) => textBoxes.slice(0, index).some((other) => intersects(box, other));
  const parsePoint = (element) => {
    // A symbol is a translated <path>, and a plain point is a <circle>.
    const translation = element.transform.baseVal.consolidate()?.matrix;
    return {
      x: translation?.e ?? element.cx.baseVal.value,
      y: translation?.f ?? element.cy.baseVal.value,
      fill: element.getAttribute("fill"),
      symbolPath: element.getAttribute("d"),
    };
  };
  const parseVertices = (path) =>
    path
      .getAttribute("d")
      .match(/[-\d.]+ [-\d.]+/g)
      .map((pair) => pair.split(" ").map(Number));
  const measurements = {
    width: svg.getAttribute("width"),
    height: svg.getAttribute("height"),
    background: svg.querySelector("rect").getAttribute("fill"),
    tagNames: [...new Set(queryAll("*").map(({ tagName }) => tagName))],
    texts: queryAll("text").map(({ textContent }) => textContent),
    clippedTextCount: textBoxes.filter(isClipped).length,
    overlappingTextCount: textBoxes.filter(overlapsEarlierBox).length,
    points: queryAll(".points > *").map(parsePoint),
    groupOutlines: queryAll('path[opacity="0.1"]').map(parseVertices),
    densityBandCount: queryAll('path[fill-rule="evenodd"]').length,
  };
  svg.remove();
  return measurements;
}

/** `file` is a result of `downloadFile`. */
export const inspectSvg = (page, file) => page.evaluate(measureSvg, file.bytes.toString());
