// Finds rows and columns by name.
import { range } from "d3";

/** Removes case and diacritics. @param {string} text */
const normalizeForSearch = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * Returns the indices of the `names` that contain `query`, apart from case and diacritics.
 * @param {string[]} names
 * @param {string} query
 */
export function findMatchingNames(names, query) {
  const normalizedQuery = normalizeForSearch(query.trim());
  return range(names.length).filter(
    (index) => !normalizedQuery || normalizeForSearch(names[index]).includes(normalizedQuery),
  );
}

/**
 * Returns a function that lists the rows whose name equals a query. If there are none, it lists those whose name equals
 * it apart from case and diacritics, or else those whose name contains it.
 * @param {string[]} rowNames
 */
export function createRowFinder(rowNames) {
  const normalizedNames = rowNames.map(normalizeForSearch);
  /** @param {string} query */
  return function findRows(query) {
    const normalizedQuery = normalizeForSearch(query);
    const partialMatches = range(rowNames.length).filter((row) => normalizedNames[row].includes(normalizedQuery));
    const fullMatches = partialMatches.filter((row) => normalizedNames[row] === normalizedQuery);
    const exactMatches = fullMatches.filter((row) => rowNames[row].normalize() === query.normalize());
    return [exactMatches, fullMatches].find((rows) => rows.length > 0) ?? partialMatches;
  };
}
