// Converts laid-out HTML to plain SVG shapes and text, so that the page's style sheet also lays out the figures.
import { color } from "d3";
import { createCanvas, getContext2d } from "../canvas.js";
import { truncateToWidth } from "../text-layout.js";
import { createSvgElement, getBaselineY, roundCoordinate } from "./svg.js";

/** A canvas is enlarged until its longer side has this many pixels, since SVG viewers blur small images. */
const MIN_IMAGE_SIDE = 800;
/** In pixels. Words whose tops differ by more are on different lines. */
const LINE_TOLERANCE = 2;

/** @param {string} cssColor */
const toHexColor = (cssColor) => color(cssColor)?.formatHex() ?? "none";

/**
 * Moves the children of `svg` into `group`, without what is interactive or unsupported by vector editors.
 * @param {SVGSVGElement} svg
 * @param {Element} group
 * @param {string} currentColor
 */
function moveSvgContent(svg, group, currentColor) {
  for (const element of svg.querySelectorAll("style, title, .targets")) element.remove();
  for (const element of svg.querySelectorAll("[paint-order]")) {
    element.removeAttribute("stroke");
    element.removeAttribute("paint-order");
  }
  for (const attribute of ["fill", "stroke"]) {
    for (const element of svg.querySelectorAll(`[${attribute}="currentColor"]`))
      element.setAttribute(attribute, currentColor);
  }
  group.append(...svg.childNodes);
}

class HtmlConverter {
  #origin;
  #theme;
  #gradientCount = 0;
  /** Moving nodes would change the layout, so it is deferred until all are measured. @type {(() => void)[]} */
  #deferredMoves = [];

  /** @param {DOMRect} origin @param {import("../theme.js").Theme} theme */
  constructor(origin, theme) {
    this.#origin = origin;
    this.#theme = theme;
  }

  /** @param {HTMLElement} root */
  convert(root) {
    const elements = this.#convertNode(root);
    for (const move of this.#deferredMoves) move();
    return elements;
  }

  /** @param {Node} node @returns {Element[]} */
  #convertNode(node) {
    if (node instanceof Text) return node.parentElement ? this.#convertText(node, node.parentElement) : [];
    if (node instanceof SVGSVGElement) return [this.#convertSvg(node)];
    if (node instanceof HTMLCanvasElement) return [this.#convertCanvas(node)];
    if (!(node instanceof HTMLElement)) return [];
    return [...this.#convertBackground(node), ...[...node.childNodes].flatMap((child) => this.#convertNode(child))];
  }

  /** @param {Element | Range} target */
  #measureBox(target) {
    const { left, top, width, height } = target.getBoundingClientRect();
    return { x: left - this.#origin.left, y: top - this.#origin.top, width, height };
  }

  /** Returns the offsets of each line of `textNode`, with the box of the line's first word. @param {Text} textNode */
  #splitIntoLines(textNode) {
    const range = new Range();
    /** @param {number} start @param {string} text */
    const selectText = (start, text) => {
      range.setStart(textNode, start);
      range.setEnd(textNode, start + text.length);
      return range;
    };
    /** @type {{ box: { x: number, y: number, height: number }, start: number, end: number }[]} */
    const lines = [];
    for (const { 0: word, index } of textNode.data.matchAll(/\S+/g)) {
      // A word can span lines, after a hyphen or if it is wider than its container.
      const fragments = selectText(index, word).getClientRects().length > 1 ? [...word] : [word];
      let start = index;
      for (const fragment of fragments) {
        const box = this.#measureBox(selectText(start, fragment));
        const end = start + fragment.length;
        const currentLine = lines.at(-1);
        if (currentLine && Math.abs(currentLine.box.y - box.y) <= LINE_TOLERANCE) currentLine.end = end;
        else lines.push({ box, start, end });
        start = end;
      }
    }
    return lines;
  }

  /** @param {Text} textNode @param {HTMLElement} parent */
  #convertText(textNode, parent) {
    const style = getComputedStyle(parent);
    const fontSize = Number.parseFloat(style.fontSize);
    const isTruncated = style.textOverflow === "ellipsis" && parent.scrollWidth > parent.clientWidth;
    const fontAttributes = {
      fill: toHexColor(style.color),
      "font-size": fontSize,
      "font-weight": Number(style.fontWeight) > 500 && "bold",
    };
    return this.#splitIntoLines(textNode).map(({ box, start, end }) => {
      const fullText = textNode.data.slice(start, end).replace(/\s+/g, " ");
      const text = isTruncated ? truncateToWidth(fullText, parent.clientWidth, this.#theme, fontSize) : fullText;
      const y = getBaselineY(box.y + box.height / 2, fontSize);
      return createSvgElement("text", { x: box.x, y, ...fontAttributes }, [text]);
    });
  }

  /** Supports a color, and an evenly spaced linear gradient to the right or downward. @param {HTMLElement} element */
  #convertBackground(element) {
    const { backgroundColor, backgroundImage, borderRadius } = getComputedStyle(element);
    const box = this.#measureBox(element);
    const rx = Number.parseFloat(borderRadius) * (borderRadius.endsWith("%") ? box.width / 100 : 1);
    const gradientColors = backgroundImage.match(/rgb\(.*?\)/g);
    if (!gradientColors) {
      if (!color(backgroundColor)?.opacity) return [];
      return [createSvgElement("rect", { ...box, rx, fill: toHexColor(backgroundColor) })];
    }
    const id = `ramp${++this.#gradientCount}`;
    const direction = backgroundImage.includes("to right") ? { x2: 1, y2: 0 } : { x2: 0, y2: 1 };
    const stops = gradientColors.map((stopColor, index) =>
      createSvgElement("stop", { offset: index / (gradientColors.length - 1), "stop-color": toHexColor(stopColor) }),
    );
    return [
      createSvgElement("linearGradient", { id, ...direction }, stops),
      createSvgElement("rect", { ...box, rx, fill: `url(#${id})` }),
    ];
  }

  /** @param {HTMLCanvasElement} canvas */
  #convertCanvas(canvas) {
    const scale = Math.ceil(MIN_IMAGE_SIDE / Math.max(canvas.width, canvas.height));
    const enlargedCanvas = createCanvas(scale * canvas.width, scale * canvas.height);
    const context = getContext2d(enlargedCanvas);
    context.imageSmoothingEnabled = false;
    context.drawImage(canvas, 0, 0, enlargedCanvas.width, enlargedCanvas.height);
    const image = createSvgElement("image", { ...this.#measureBox(canvas), preserveAspectRatio: "none" });
    image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", enlargedCanvas.toDataURL());
    return image;
  }

  /** @param {SVGSVGElement} svg */
  #convertSvg(svg) {
    const { x, y } = this.#measureBox(svg);
    const style = getComputedStyle(svg);
    const currentColor = toHexColor(style.color);
    const group = createSvgElement("g", {
      transform: `translate(${roundCoordinate(x)} ${roundCoordinate(y)})`,
      fill: currentColor,
      "font-size": Number.parseFloat(style.fontSize),
      "text-anchor": svg.getAttribute("text-anchor"),
    });
    this.#deferredMoves.push(() => moveSvgContent(svg, group, currentColor));
    return group;
  }
}

/**
 * Returns SVG elements that draw `root`, relative to its top left corner. The `<svg>` elements in `root` are emptied.
 * @param {HTMLElement} root Must be in the document.
 * @param {import("../theme.js").Theme} theme Measures text in the font of `root`.
 */
export const convertHtmlToSvg = (root, theme) => new HtmlConverter(root.getBoundingClientRect(), theme).convert(root);
