// Converts a scatter plot's layout to SVG.
import { range, rgb } from "d3";
import { DASH_PATTERN, DIAMOND_VERTICES } from "../scatter/primitives.js";
import { CIRCLE_SYMBOL, getSymbolPath, SYMBOL_COUNT } from "../symbol-scale.js";
import { createSvgElement, getBaselineY, roundCoordinate } from "./svg.js";

/**
 * @typedef {import("../scatter/point-buffer.js").PointBuffer} PointBuffer
 * @typedef {import("../scatter/primitives.js").Primitive} Primitive
 * @typedef {import("../theme.js").Theme} Theme
 */

/** Up to this many points are separate elements. More are merged into paths. */
const MAX_SEPARATE_POINT_COUNT = 10_000;
/** Merged points keep their depth order between this many layers, but not within one. */
const MERGED_LAYER_COUNT = 24;

/** Keeps the four most significant bits of alpha, which leaves fewer paths. @param {number} packedColor */
function quantizeAlpha(packedColor) {
  const lowBits = 0xff >>> (Math.clz32(packedColor) + 4);
  return packedColor | (lowBits << 24);
}

/** @param {number} packedColor As in `PointBuffer.colors`. */
const getHexColor = (packedColor) =>
  rgb(packedColor & 255, (packedColor >> 8) & 255, (packedColor >> 16) & 255).formatHex();

/** @param {number} packedColor */
const getOpacity = (packedColor) => (packedColor >>> 24) / 255;

/** @param {number[][]} points */
const formatPolyline = (points) =>
  `M${points.map(([x, y]) => `${roundCoordinate(x)} ${roundCoordinate(y)}`).join("L")}`;

/** @param {number[][]} points */
const formatPolygon = (points) => `${formatPolyline(points)}Z`;

/** @param {ArrayLike<number>} endpoints x1, y1, x2, y2 per segment. */
const formatSegments = (endpoints) =>
  range(0, endpoints.length, 4)
    .map((start) => formatPolyline([start, start + 2].map((index) => [endpoints[index], endpoints[index + 1]])))
    .join("");

/** @param {import("../scatter/primitives.js").Text} primitive @param {string} color @param {Theme} theme */
function createTextElement(primitive, color, theme) {
  const { text, x, y, align, angle, fontSize = theme.fontSize, isBold, hasHalo } = primitive;
  const { measureText, surface } = theme;
  const rotation = angle ? [(angle * 180) / Math.PI, x, y].map(roundCoordinate) : null;
  const attributes = {
    x,
    y: getBaselineY(y, fontSize),
    transform: rotation && `rotate(${rotation.join(" ")})`,
    fill: color,
    "font-size": fontSize,
    "font-weight": isBold && "bold",
    "text-anchor": align === "right" ? "end" : "middle",
  };
  const label = createSvgElement("text", attributes, [text]);
  if (!hasHalo) return label;
  // Vector editors ignore `paint-order`, so a rectangle behind the text replaces its halo.
  const width = measureText(text, fontSize);
  const backdrop = createSvgElement("rect", {
    x: x - width / 2 - 1,
    y: y - 0.55 * fontSize,
    width: width + 2,
    height: 1.1 * fontSize,
    rx: 2,
    fill: surface,
    opacity: 0.75,
  });
  return createSvgElement("g", {}, [backdrop, label]);
}

/** @param {Extract<Primitive, { kind: "circles" | "diamonds" }>} primitive */
function createMarkerElements({ kind, screenPoints, radius }) {
  return range(0, screenPoints.length, 3).map((start) => {
    const [cx, cy] = screenPoints.subarray(start);
    if (kind === "circles") return createSvgElement("circle", { cx, cy, r: radius });
    const vertices = DIAMOND_VERTICES.map(([dx, dy]) => [cx + dx * radius, cy + dy * radius]);
    return createSvgElement("path", { d: formatPolygon(vertices) });
  });
}

/** @param {Primitive} primitive @param {Theme} theme */
function createPrimitiveElement(primitive, theme) {
  const color = rgb(primitive.color).formatHex();
  const opacity = primitive.opacity === 1 ? null : primitive.opacity;
  switch (primitive.kind) {
    case "text":
      return createTextElement(primitive, color, theme);
    case "circles":
    case "diamonds": {
      const stroke = primitive.kind === "diamonds" && primitive.strokeColor;
      return createSvgElement("g", { fill: color, "fill-opacity": opacity, stroke }, createMarkerElements(primitive));
    }
    case "region":
      return createSvgElement("path", {
        d: primitive.rings.map(formatPolygon).join(""),
        fill: color,
        "fill-rule": "evenodd",
        opacity,
      });
    case "polyline":
    case "segments":
      return createSvgElement("path", {
        d: primitive.kind === "polyline" ? formatPolyline(primitive.points) : formatSegments(primitive.endpoints),
        fill: primitive.kind === "polyline" && primitive.isFilled ? color : "none",
        opacity,
        stroke: color,
        "stroke-width": primitive.width * theme.markScale,
        "stroke-dasharray": primitive.isDashed && DASH_PATTERN.join(" "),
        "stroke-linejoin": "round",
      });
  }
}

/** Returns one path per layer and color, in which each point is a short line with round caps. @param {PointBuffer} pointBuffer */
function createMergedPointElements({ positions, colors, radius }) {
  const layerSize = Math.ceil(colors.length / MERGED_LAYER_COUNT);
  return range(0, colors.length, layerSize).flatMap((layerStart) => {
    /** @type {Map<number, string>} */
    const pathByColor = new Map();
    for (let point = layerStart; point < Math.min(layerStart + layerSize, colors.length); point++) {
      const color = quantizeAlpha(colors[point]);
      const x = Math.round(10 * positions[2 * point]) / 10;
      const y = Math.round(10 * positions[2 * point + 1]) / 10;
      pathByColor.set(color, `${pathByColor.get(color) ?? ""}M${x} ${y}h.01`);
    }
    return Array.from(pathByColor, ([color, path]) =>
      createSvgElement("path", {
        d: path,
        stroke: getHexColor(color),
        "stroke-opacity": getOpacity(color),
        "stroke-width": 2 * radius,
        "stroke-linecap": "round",
      }),
    );
  });
}

/** Returns one element per point, in drawing order. @param {PointBuffer} pointBuffer */
function createSeparatePointElements({ positions, colors, symbols, radius }) {
  const symbolPaths = range(SYMBOL_COUNT).map((symbolIndex) => getSymbolPath(symbolIndex, radius));
  return Array.from(colors, (color, point) => {
    const x = positions[2 * point];
    const y = positions[2 * point + 1];
    const symbolIndex = symbols?.[point] ?? CIRCLE_SYMBOL;
    const paint = { fill: getHexColor(color), "fill-opacity": getOpacity(color) };
    if (symbolIndex === CIRCLE_SYMBOL) return createSvgElement("circle", { cx: x, cy: y, r: radius, ...paint });
    const transform = `translate(${roundCoordinate(x)} ${roundCoordinate(y)})`;
    return createSvgElement("path", { d: symbolPaths[symbolIndex], transform, ...paint });
  });
}

/**
 * @param {import("../scatter/layout.js").PlotLayout} layout
 * @param {{ width: number, height: number }} size
 * @param {Theme} theme
 * @param {string} clipPathId Must be unique within the figure.
 */
export function createPlotSvg(
  { belowPoints, pointBuffer, abovePoints, clipArea },
  { width, height },
  theme,
  clipPathId,
) {
  const { left, top, right, bottom } = clipArea;
  const clipRect = createSvgElement("rect", { x: left, y: top, width: right - left, height: bottom - top });
  /** @param {Primitive[]} primitives */
  const createElements = (primitives) => primitives.map((primitive) => createPrimitiveElement(primitive, theme));
  const shouldMerge = pointBuffer.colors.length > MAX_SEPARATE_POINT_COUNT && !pointBuffer.symbols;
  const points = shouldMerge ? createMergedPointElements(pointBuffer) : createSeparatePointElements(pointBuffer);
  return createSvgElement("svg", { width, height }, [
    createSvgElement("clipPath", { id: clipPathId }, [clipRect]),
    createSvgElement("g", { class: "axes" }, createElements(belowPoints.filter(({ isClipped }) => !isClipped))),
    createSvgElement("g", { "clip-path": `url(#${clipPathId})` }, [
      ...createElements(belowPoints.filter(({ isClipped }) => isClipped)),
      createSvgElement("g", { class: "points" }, points),
      ...createElements(abovePoints),
    ]),
  ]);
}
