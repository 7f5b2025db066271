// The work that must finish before the plot is final.
import { computed, effect } from "@preact/signals-core";
import { createSignal } from "./signals.js";

/** @typedef {import("../lib/fit-types.js").WorkerStage | "restoring"} Stage */

export function createPendingTasksSlice() {
  const [pendingTasks, setPendingTasks] = createSignal(/** @type {Set<unknown>} */ (new Set()));
  const [stage, setStage] = createSignal(/** @type {Stage | null} */ (null));
  const isBusy = computed(() => pendingTasks.value.size > 0);
  return {
    isBusy,
    /** What the progress line reports, or null. */
    stage,
    setStage,
    /** @param {unknown} task Any value that identifies the task. @param {boolean} isPending */
    setPending(task, isPending) {
      if (pendingTasks.peek().has(task) === isPending) return;
      const next = new Set(pendingTasks.peek());
      if (isPending) next.add(task);
      else next.delete(task);
      setPendingTasks(next);
    },
    /** @returns {Promise<void>} */
    waitUntilIdle: () =>
      new Promise((resolve) => {
        const dispose = effect(() => {
          if (!isBusy.value) queueMicrotask(() => resolve(dispose()));
        });
      }),
  };
}
