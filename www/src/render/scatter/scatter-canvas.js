// Draws a scatter plot on three stacked canvases: axes and lower marks, points, and upper marks.
import { easeCubicInOut } from "d3";
import { resizeCanvas } from "../canvas.js";
import { computeContentBox, layoutPlot } from "./layout.js";
import { drawPrimitives } from "./primitives.js";
import { createSoftwareRenderer } from "./software-renderer.js";

/**
 * @typedef {import("./point-buffer.js").PointRenderer} PointRenderer
 * @typedef {import("./types.js").PlotContent} PlotContent
 *
 * @typedef {object} ScatterCanvasConfig
 * @property {boolean} isCompact Omits the axes' text.
 * @property {PointRenderer | null} gpuRenderer Draws the points unless they have symbols or its context is lost.
 * @property {() => import("./types.js").PlotOptions} getOptions Called for every frame.
 * @property {(frame: import("./types.js").PlotFrame | null) => void} onDraw Gets null if there is nothing to draw.
 * @property {(isPending: boolean) => void} onPendingChange Whether the content is still to be drawn, or in transition.
 */

const TRANSITION_MS = 350;
/** A plot with more points is drawn in a separate task, so that no single task is long. */
const MAX_SYNCHRONOUS_POINT_COUNT = 20_000;

export class ScatterCanvas {
  element = document.createElement("div");
  #config;
  #gpuRenderer;
  #softwareRenderer = createSoftwareRenderer();
  #activeRenderer;
  #lowerCanvas = document.createElement("canvas");
  #upperCanvas = document.createElement("canvas");
  #resizeObserver;
  #size = { width: 0, height: 0 };
  /** @type {{ content: PlotContent, box: import("../../lib/camera.js").BoundingBox } | null} */
  #plotted = null;
  /** @type {Float32Array | null} */
  #lastScreenPoints = null;
  /** @type {{ startPoints: Float32Array, startTime: number } | null} */
  #transition = null;
  #animationFrameId = 0;
  #timeoutId = 0;

  /** @param {ScatterCanvasConfig} config */
  constructor(config) {
    this.#config = config;
    this.#gpuRenderer = config.gpuRenderer;
    this.#gpuRenderer?.canvas.addEventListener("webglcontextlost", () => {
      this.#gpuRenderer = null;
      this.#draw();
    });
    this.#activeRenderer = this.#gpuRenderer ?? this.#softwareRenderer;
    this.element.className = "scatter";
    this.element.append(this.#lowerCanvas, this.#activeRenderer.canvas, this.#upperCanvas);
    this.#resizeObserver = new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      this.#drawWithoutFrameDelay();
    });
    this.#resizeObserver.observe(this.element);
  }

  /**
   * @param {PlotContent | null} content
   * @param {{ animates?: boolean }} [options] With `animates`, points move from their last positions if their count is
   *   unchanged.
   */
  setContent(content, { animates = false } = {}) {
    // The observer reports a new element's size only at the next frame.
    if (this.#size.width === 0) this.#size = this.element.getBoundingClientRect();
    this.#plotted = content && { content, box: computeContentBox(content, this.#config.getOptions().style.colorScale) };
    const startPoints = this.#lastScreenPoints;
    // Without `animates`, a running transition continues toward the new positions.
    if (!content || startPoints?.length !== 3 * content.rows.length) this.#transition = null;
    else if (animates) this.#transition = { startPoints, startTime: performance.now() };
    this.#drawWithoutFrameDelay();
  }

  /** Redraws at the next animation frame. Call it when the result of `getOptions` changes. */
  requestRedraw() {
    this.#animationFrameId ||= requestAnimationFrame(() => this.#draw());
  }

  /** Like `requestRedraw`, but a large plot, whose drawing takes long already, does not also wait for the frame. */
  requestUrgentRedraw() {
    if (this.#isLarge()) this.#drawInSeparateTask();
    else this.requestRedraw();
  }

  dispose() {
    this.#resizeObserver.disconnect();
    this.setContent(null);
  }

  #isLarge() {
    return (this.#plotted?.content.rows.length ?? 0) > MAX_SYNCHRONOUS_POINT_COUNT;
  }

  #drawWithoutFrameDelay() {
    if (this.#isLarge()) this.#drawInSeparateTask();
    else this.#draw();
  }

  #drawInSeparateTask() {
    this.#config.onPendingChange(true);
    this.#timeoutId ||= window.setTimeout(() => this.#draw());
  }

  /**
   * Moves `screenPoints` from their final positions to their current ones. Returns the eased progress, from 0 to 1.
   * @param {Float32Array} screenPoints
   */
  #applyTransition(screenPoints) {
    if (!this.#transition) return 1;
    const { startPoints, startTime } = this.#transition;
    const elapsedFraction = (performance.now() - startTime) / TRANSITION_MS;
    if (elapsedFraction >= 1) return 1;
    if (screenPoints.every((value, index) => Math.abs(value - startPoints[index]) < 0.5)) return 1;
    const progress = easeCubicInOut(elapsedFraction);
    for (let index = 0; index < screenPoints.length; index++)
      screenPoints[index] += (1 - progress) * (startPoints[index] - screenPoints[index]);
    return progress;
  }

  /** @param {import("./layout.js").PlotLayout} layout @param {import("../theme.js").Theme} theme */
  #drawLayout({ belowPoints, pointBuffer, abovePoints, clipArea }, theme) {
    const renderer = this.#gpuRenderer && !pointBuffer.symbols ? this.#gpuRenderer : this.#softwareRenderer;
    if (renderer !== this.#activeRenderer) this.#activeRenderer.canvas.replaceWith(renderer.canvas);
    this.#activeRenderer = renderer;
    for (const canvas of [this.#lowerCanvas, renderer.canvas, this.#upperCanvas])
      resizeCanvas(canvas, this.#size.width, this.#size.height);
    drawPrimitives(this.#lowerCanvas, belowPoints, clipArea, theme);
    renderer.draw(pointBuffer);
    drawPrimitives(this.#upperCanvas, abovePoints, clipArea, theme);
  }

  #draw() {
    cancelAnimationFrame(this.#animationFrameId);
    clearTimeout(this.#timeoutId);
    this.#animationFrameId = 0;
    this.#timeoutId = 0;
    const { isCompact, getOptions, onDraw, onPendingChange } = this.#config;
    if (!this.#plotted || this.#size.width === 0) {
      this.#lastScreenPoints = null;
      onDraw(null);
      onPendingChange(false);
      return;
    }
    const { content, box } = this.#plotted;
    const options = getOptions();
    const layout = layoutPlot(content, {
      ...options,
      box,
      size: this.#size,
      isCompact,
      pixelRatio: devicePixelRatio,
      applyTransition: (screenPoints) => this.#applyTransition(screenPoints),
    });
    this.#drawLayout(layout, options.style.theme);
    this.#lastScreenPoints = layout.pointLayout.screenPoints;
    onDraw({ content, ...layout.pointLayout });

    const isInTransition = layout.transitionProgress < 1;
    if (isInTransition) this.requestRedraw();
    else this.#transition = null;
    onPendingChange(isInTransition);
  }
}
