// Labeled arrows inside the unit circle.
import * as Plot from "@observablehq/plot";
import { formatCount } from "../../lib/format.js";
import { layoutCircle } from "./circle-labels.js";
import { computeEnlargedFontSize, createPlot } from "./common.js";

/** In multiples of the font size. The text of a larger chart is enlarged. */
const CONTENT_SIZE = { width: 56, height: 38 };

/**
 * @param {import("./common.js").ChartData<"circle">} data
 * @param {import("./common.js").Size} size
 * @param {import("../theme.js").Theme} pageTheme
 */
export function renderCorrelationCircle({ xTitle, yTitle, labels: names, tips: { values } }, size, pageTheme) {
  const theme = { ...pageTheme, fontSize: computeEnlargedFontSize(size, CONTENT_SIZE, pageTheme) };
  const { fontSize, accent, faint, foreground, muted, surface } = theme;
  const tips = names.map((text, index) => ({ text, x: values[2 * index], y: values[2 * index + 1] }));
  const { radius, labels, isOnRim, fontSize: labelFontSize } = layoutCircle(tips, size, theme);
  const centerX = size.width / 2;
  const centerY = size.height / 2;
  const arrows = tips.map(({ text, x, y }) => ({
    x: centerX + radius * x,
    y: centerY - radius * y,
    tooltip: `${text}\n${xTitle}: ${x.toFixed(2)}, ${yTitle}: ${y.toFixed(2)}`,
  }));
  const axisLines = [
    { x1: centerX - radius, x2: centerX + radius, y1: centerY, y2: centerY },
    { x1: centerX, x2: centerX, y1: centerY - radius, y2: centerY + radius },
  ];
  const leaderLines = (isOnRim ? labels : []).map(({ x, y, width, tipIndex }) => ({
    x1: arrows[tipIndex].x,
    y1: arrows[tipIndex].y,
    x2: x - Math.sign(x - centerX) * (width / 2 + 2),
    y2: y,
  }));
  const segmentChannels = { x1: "x1", x2: "x2", y1: "y1", y2: "y2" };
  // The x title is on the side that the arrows point away from, where no label covers it.
  const xTitleSign = tips.reduce((sum, { x }) => sum + x, 0) < 0 ? 1 : -1;
  const xTitleOffset = isOnRim ? -3 : 3;
  const omittedCount = tips.length - labels.length;
  const notes = omittedCount > 0 ? [`${formatCount(omittedCount, "name")} left out for lack of room`] : [];
  // The scales are identities, because the labels were laid out in pixels.
  return createPlot(size, theme, {
    x: { type: "identity", axis: null },
    y: { type: "identity", axis: null },
    marks: [
      Plot.dot([[centerX, centerY]], { r: radius, stroke: faint, strokeWidth: 1 }),
      Plot.link(axisLines, { ...segmentChannels, stroke: faint, strokeOpacity: 0.6 }),
      Plot.link(leaderLines, { ...segmentChannels, stroke: muted, strokeWidth: 0.7, strokeDasharray: "1,2" }),
      Plot.arrow(arrows, {
        x1: centerX,
        y1: centerY,
        x2: "x",
        y2: "y",
        stroke: accent,
        strokeWidth: isOnRim ? 1 : 1.5,
        headLength: 7,
        title: "tooltip",
      }),
      Plot.text([[centerX + xTitleSign * (radius + xTitleOffset), centerY]], {
        text: () => xTitle,
        textAnchor: xTitleSign * xTitleOffset < 0 ? "end" : "start",
        dy: isOnRim ? -0.6 * fontSize : 0,
      }),
      Plot.text([[centerX, centerY - radius - 0.6 * fontSize]], { text: () => yTitle }),
      Plot.text(labels, {
        x: "x",
        y: "y",
        text: "text",
        fontSize: labelFontSize,
        fill: foreground,
        stroke: surface,
        className: "circle-labels",
        title: ({ tipIndex }) => arrows[tipIndex].tooltip,
      }),
      Plot.text(notes, { x: () => centerX, y: () => size.height - 0.6 * fontSize }),
    ],
  });
}
