// Contour lines of a sampled scalar field.
import { contours, extent, range } from "d3";

/**
 * Returns evenly spaced levels, each with its closed rings in the field's coordinates. A level is relative to the
 * field's largest magnitude, so it lies in (-1, 1).
 * @param {import("eigenlens").Field} field
 * @param {number} levelsPerSide The number of levels on each side of zero.
 */
export function computeContours({ x: [minX, maxX], y: [minY, maxY], heights }, levelsPerSide) {
  const [minHeight = 0, maxHeight = 0] = extent(heights.values);
  const maxMagnitude = Math.max(-minHeight, maxHeight);
  const generator = contours().size([heights.columns, heights.rows]);
  const values = Array.from(heights.values);
  /** d3 puts sample i at i + 0.5. @param {number[]} gridPoint */
  const toFieldCoordinates = ([column, row]) => [
    minX + ((column - 0.5) / (heights.columns - 1)) * (maxX - minX),
    minY + ((row - 0.5) / (heights.rows - 1)) * (maxY - minY),
  ];
  return range(-levelsPerSide, levelsPerSide + 1).map((step) => {
    const level = step / (levelsPerSide + 0.5);
    const gridRings = generator.contour(values, level * maxMagnitude).coordinates.flat();
    return { level, rings: gridRings.map((ring) => ring.map(toFieldCoordinates)) };
  });
}
