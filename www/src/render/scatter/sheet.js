// The edge of a drawing's sheet, beyond which no point can be drawn.
import { projectPoints } from "../../lib/camera.js";

const OUTSIDE_OPACITY = 0.12;

/**
 * Outlines the sheet, and shades the rest of the plot's area.
 * @param {import("eigenlens").Grid} corners Two opposite corners of the sheet, in two dimensions.
 * @param {import("../../lib/camera.js").ViewTransform} transform
 * @param {import("../theme.js").Theme} theme
 * @returns {import("./primitives.js").Primitive[]}
 */
export function layoutSheetEdge(corners, transform, theme) {
  const [left, bottom, , right, top] = projectPoints(transform, corners);
  const [edge, areaEdge] = [{ left, top, right, bottom }, transform.area].map((rectangle) => [
    [rectangle.left, rectangle.top],
    [rectangle.right, rectangle.top],
    [rectangle.right, rectangle.bottom],
    [rectangle.left, rectangle.bottom],
    [rectangle.left, rectangle.top],
  ]);
  return [
    { kind: "region", rings: [areaEdge, edge], color: theme.muted, opacity: OUTSIDE_OPACITY },
    { kind: "polyline", points: edge, width: 1, color: theme.muted },
  ];
}
