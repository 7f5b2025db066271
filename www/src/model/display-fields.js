// The fields of the state that change only how a result is drawn. The worker never reads them.

/** @typedef {import("./state.js").State} State */

/** @type {(keyof State)[]} */
const DISPLAY_FIELDS = [
  "comparedMethods",
  "visiblePlots",
  "maximizedPlot",
  "diagnosticsSize",
  "outline",
  "rowLabels",
  "showDensity",
  "appearance",
  "columnStyles",
  "titles",
  "figureOptions",
];

/** @param {State} a @param {State} b */
const listChangedFields = (a, b) =>
  /** @type {(keyof State)[]} */ (Object.keys(a)).filter((field) => a[field] !== b[field]);

/**
 * True if a control has changed at least one display field of `previous`, and no other field.
 * @param {State | undefined} previous
 * @param {{ state: State, kind: import("./state.js").ChangeKind }} change
 */
export function isDisplayChange(previous, { state, kind }) {
  if (!previous || kind === "restore" || kind === "data") return false;
  const changedFields = listChangedFields(previous, state);
  return changedFields.length > 0 && changedFields.every((field) => DISPLAY_FIELDS.includes(field));
}

/**
 * Returns `target` with the display fields of `source`. It keeps its identity if they are equal, or of other data.
 * @param {State} target
 * @param {State} source
 * @returns {State}
 */
export function copyDisplayFields(target, source) {
  const changedFields = DISPLAY_FIELDS.filter((field) => target[field] !== source[field]);
  if (changedFields.length === 0 || target.dataId !== source.dataId) return target;
  return { ...target, ...Object.fromEntries(changedFields.map((field) => [field, source[field]])) };
}
