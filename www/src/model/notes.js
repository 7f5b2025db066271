// Which notes on a table and its fit appear beside the plot, and in which order.

/**
 * @typedef {import("eigenlens").Note} Note
 *
 * @typedef {object} StatusNote
 * @property {"doubt" | "warning" | "choice"} kind A choice repeats what the user asked for.
 * @property {string} text
 * @property {import("eigenlens").Action[]} actions
 */

const SEVERITY_ORDER = ["ambiguity", "doubt", "notice", "detail"];

/** @param {Note} note */
const isDoubt = ({ severity }) => severity === "doubt" || severity === "ambiguity";

/** Returns the most severe first. @param {Note[]} notes */
export const sortNotes = (notes) =>
  notes.toSorted((a, b) => SEVERITY_ORDER.indexOf(a.severity) - SEVERITY_ORDER.indexOf(b.severity));

/**
 * The end of the list may be truncated, so what was imputed, sampled or approximated follows the first doubt.
 * @param {Note[]} tableNotes
 * @param {Pick<import("eigenlens").Snapshot, "warnings" | "userChoices" | "doubts">} snapshot
 * @returns {StatusNote[]}
 */
export function listStatusNotes(tableNotes, { warnings, userChoices, doubts }) {
  /** @param {StatusNote["kind"]} kind @param {string} text @param {StatusNote["actions"]} [actions] */
  const createNote = (kind, text, actions = []) => ({ kind, text, actions });
  const notes = sortNotes([...tableNotes, ...doubts]);
  const doubtNotes = notes.filter(isDoubt).map(({ text, actions }) => createNote("doubt", text, actions));
  return [
    ...doubtNotes.slice(0, 1),
    ...warnings.filter((text) => !userChoices.includes(text)).map((text) => createNote("warning", text)),
    ...doubtNotes.slice(1),
    ...notes.filter(({ severity }) => severity === "notice").map(({ text }) => createNote("warning", text)),
    ...userChoices.map((text) => createNote("choice", text)),
  ];
}
