import type { Grid, Mark, Plot } from "eigenlens";
import type { Camera, ViewTransform } from "../../lib/camera.js";
import type { RowSet } from "../../lib/row-set.js";
import type { PlotStyle } from "../plot-style.js";

/** An ellipse that covers a group's data, a confidence ellipse of its mean, or its convex hull. */
export type OutlineKind = "data" | "mean" | "hull";

/** What a scatter plot shows. */
export interface PlotContent {
  plot: Plot;
  /** The table row of each point, ascending. */
  rows: Uint32Array;
  marks: Mark[];
  /** Two opposite corners of a drawing's sheet. Its edge is drawn, and its bounding box replaces that of the content. */
  fixedBounds?: Grid;
  /** Null or absent draws no row labels. */
  getRowLabel?: ((row: number) => string) | null;
  labelsOnlyHighlightedRows?: boolean;
  outline?: OutlineKind | null;
  showsDensity?: boolean;
  /** Drawn on one line above the data. */
  title?: string;
}

/** The inputs of a scatter plot that change independently of its content. */
export interface PlotOptions {
  camera: Camera;
  style: PlotStyle;
  /** If set, all other rows are dimmed. */
  highlightedRows: RowSet | null;
}

/** Where a plot's points are on screen. */
export interface PointLayout {
  transform: ViewTransform;
  /** Per point: x and y in pixels, and nearness to the viewer. */
  screenPoints: Float32Array;
  /** In pixels. */
  pointRadius: number;
}

/** What a plot drew last, for picking and for whatever is drawn above it. */
export interface PlotFrame extends PointLayout {
  content: PlotContent;
}
