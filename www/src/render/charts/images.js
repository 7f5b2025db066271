// Labeled rows of small images, such as digits and their reconstructions.
import { interpolateRgb, range, rgb } from "d3";
import { html } from "lit-html";
import { measureMaxWidth } from "../text-layout.js";
import { getDivergingColor } from "../theme.js";
import { createCellCanvas, getMaxMagnitude } from "./common.js";

/** In pixels. */
const IMAGE_GAP = 3;
const GRAY_STEP_COUNT = 64;
/** Images shrink until this many fit in a row. Any further ones that do not fit are omitted. */
const MIN_IMAGES_PER_ROW = 6;

/**
 * @param {import("./common.js").ChartData<"images">} data
 * @param {import("./common.js").Size} size
 * @param {import("../theme.js").Theme} theme
 */
export function renderImageRows({ width: imageWidth, signed: isSigned, rows }, size, theme) {
  const interpolateGray = interpolateRgb(theme.grid, theme.foreground);
  const grays = range(GRAY_STEP_COUNT + 1).map((step) => rgb(interpolateGray(step / GRAY_STEP_COUNT)));
  const labels = rows.map(({ label }) => label);
  const labelWidth = Math.min(0.35 * size.width, measureMaxWidth(labels, theme));
  const availableWidth = size.width - labelWidth - 8;
  const maxSlotWidth = availableWidth / Math.min(MIN_IMAGES_PER_ROW, rows[0].pixels.rows);
  const displayHeight = Math.floor(Math.min(size.height / rows.length, maxSlotWidth)) - IMAGE_GAP;

  /** @param {Float64Array} pixels */
  const createImage = (pixels) => {
    const maxMagnitude = getMaxMagnitude(pixels);
    const canvas = createCellCanvas(pixels.length / imageWidth, imageWidth, (index) =>
      isSigned
        ? getDivergingColor(pixels[index] / maxMagnitude, theme)
        : grays[Math.round(GRAY_STEP_COUNT * Math.max(0, Math.min(1, pixels[index])))],
    );
    canvas.style.height = `${displayHeight}px`;
    return canvas;
  };
  const renderedRows = rows.map(({ label, pixels }) => {
    const imageCount = Math.min(pixels.rows, Math.floor(availableWidth / (displayHeight + IMAGE_GAP)));
    const images = range(imageCount).map((index) =>
      createImage(pixels.values.subarray(index * pixels.columns, (index + 1) * pixels.columns)),
    );
    return html`<span>${label}</span><div>${images}</div>`;
  });
  return html`<div class="image-rows" style="--gap: ${IMAGE_GAP}px">${renderedRows}</div>`;
}
