// The method that a table opens with if the user has chosen none.

/** @typedef {import("eigenlens").MethodInfo} MethodInfo */

/**
 * A table that already holds an embedding opens with the method that shows it.
 * @param {MethodInfo[]} catalog
 * @param {string | null} [preferredId] Selected if it applies to the table.
 */
export function selectDefaultMethod(catalog, preferredId) {
  const available = catalog.filter(({ unavailable }) => !unavailable);
  const precomputed = available.find(({ needs }) => needs.includes("coordinates"));
  return (precomputed ?? available.find(({ id }) => id === preferredId) ?? available[0] ?? catalog[0]).id;
}
