// Whether presenter mode is on, and which uploads it may name.
import { batch } from "@preact/signals-core";
import { createSignal } from "./signals.js";

/** @param {{ errors: import("./errors.js").ErrorsSlice }} store */
export function createPresentationSlice({ errors }) {
  const [isActive, setIsActive] = createSignal(false);
  const [presentedDataIds, setPresentedDataIds] = createSignal(/** @type {Set<string> | null} */ (null));
  return {
    isActive,
    /** The data sets opened since presenter mode began, or null outside it. Other uploads' names are hidden. */
    presentedDataIds,
    /** @param {boolean} shouldPresent */
    setActive(shouldPresent) {
      batch(() => {
        setIsActive(shouldPresent);
        // The error message may name another file.
        if (shouldPresent) errors.clear();
        else setPresentedDataIds(null);
      });
    },
    /** @param {string} dataId */
    markPresented(dataId) {
      const ids = presentedDataIds.peek();
      if (!ids?.has(dataId)) setPresentedDataIds(new Set(ids).add(dataId));
    },
  };
}
