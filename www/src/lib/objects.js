// Helpers for plain objects that are used as maps.

/**
 * @template T
 * @param {Record<string, T>} object
 * @param {(key: string) => boolean} predicate
 * @returns {Record<string, T>}
 */
export const filterKeys = (object, predicate) =>
  Object.fromEntries(Object.entries(object).filter(([key]) => predicate(key)));

/**
 * Returns a copy of `object` with `key` set to `value` as its last entry, or without `key` if `value` is undefined.
 * @template T
 * @param {Record<string, T>} object
 * @param {string} key
 * @param {T | undefined} value
 * @returns {Record<string, T>}
 */
export function withEntry(object, key, value) {
  const otherEntries = filterKeys(object, (otherKey) => otherKey !== key);
  return value === undefined ? otherEntries : { ...otherEntries, [key]: value };
}

/**
 * Returns the keys whose values differ as strings, so that a link's "2" equals 2.
 * @param {Record<string, unknown>} a
 * @param {Record<string, unknown>} b
 */
export const findChangedKeys = (a, b) =>
  a === b ? [] : Object.keys({ ...a, ...b }).filter((key) => String(a[key]) !== String(b[key]));

/** Compares values as `findChangedKeys` does. @param {Record<string, unknown>} a @param {Record<string, unknown>} b */
export const haveEqualEntries = (a, b) => findChangedKeys(a, b).length === 0;
