// Tells the errors that the core reports from crashes.

/** The `cause` of an error with which the reader refused an uploaded table. */
export const TABLE_REFUSAL = "table refusal";

/** Ends a job whose table must be read under other options, which the page then adopts. */
export class TransposedByMetadata extends Error {
  /** @param {import("eigenlens").Options} options */
  constructor(options) {
    super("The metadata describes the table's columns.");
    this.options = options;
  }
}

/**
 * The core reports invalid input as a plain `Error`. Anything else, such as a wasm trap, may have corrupted its memory.
 * @param {unknown} error
 * @returns {error is Error}
 */
export const isUserError = (error) => error instanceof Error && error.constructor === Error;

/** Returns undefined if `action` throws a user error. @template T @param {() => T} action */
export function ignoreUserError(action) {
  try {
    return action();
  } catch (error) {
    if (!isUserError(error)) throw error;
  }
}
