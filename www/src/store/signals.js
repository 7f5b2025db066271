import { computed, signal } from "@preact/signals-core";

/**
 * Returns a read-only signal and the function that sets its value.
 * @template T
 * @param {T} initialValue
 * @returns {[import("@preact/signals-core").ReadonlySignal<T>, (value: T) => void]}
 */
export function createSignal(initialValue) {
  const source = signal(initialValue);
  /** @param {T} value */
  const setValue = (value) => {
    source.value = value;
  };
  return [computed(() => source.value), setValue];
}
