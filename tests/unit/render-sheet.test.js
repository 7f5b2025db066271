import assert from "node:assert/strict";
import { test } from "node:test";
import { computeBoundingBox, createViewTransform, DEFAULT_CAMERA, unprojectPixel } from "../../www/src/lib/camera.js";
import { layoutSheetEdge } from "../../www/src/render/scatter/sheet.js";

test("layoutSheetEdge joins the sheet's corners, and shades the rest of the area", () => {
  const corners = { rows: 2, columns: 2, values: Float64Array.of(-11, -9, 9, 11) };
  const area = { left: 40, top: 10, right: 640, bottom: 310 };
  const transform = createViewTransform(DEFAULT_CAMERA, computeBoundingBox([corners]), 2, area);
  const [shade, edge] = layoutSheetEdge(corners, transform, { muted: "gray" });
  const actualCorners = edge.points.map((pixel) => unprojectPixel(transform, pixel).slice(0, 2).map(Math.round).join());
  assert.deepEqual(actualCorners, ["-11,11", "9,11", "9,-9", "-11,-9", "-11,11"]);
  assert.deepEqual(shade.rings, [
    [
      [40, 10],
      [640, 10],
      [640, 310],
      [40, 310],
      [40, 10],
    ],
    edge.points,
  ]);
});
