// Runs the fits of the compare view on a worker pool.
import { computed, effect, untracked } from "@preact/signals-core";
import { createComparisonJobs } from "../model/comparison.js";
import { createComparisonRequest, createDataSource } from "../model/fit-request.js";
import { getDataKey } from "../model/state.js";
import { runInPool } from "../worker/pool.js";

/**
 * @typedef {import("../model/comparison.js").ComparisonJob} ComparisonJob
 * @typedef {import("../model/comparison.js").ComparisonOutcome} ComparisonOutcome
 */

/**
 * Submits the request repeatedly, until an iterative fit is done.
 * @param {import("../worker/client.js").WorkerClient} client
 * @param {() => import("../lib/fit-types.js").FitRequest} createRequest
 * @param {(outcome: ComparisonOutcome) => void} onDone
 */
function fitToCompletion(client, createRequest, onDone) {
  let seconds = 0;
  /** @type {import("../worker/client.js").Job} */
  const job = {
    topic: "comparison",
    createMessage: () => ({ kind: "fit", request: createRequest() }),
    onResponse({ snapshot, fitMs }) {
      seconds += fitMs / 1000;
      if (snapshot.scene?.progress?.done === false) client.submit(job);
      else onDone({ snapshot, error: snapshot.error ?? undefined, seconds });
    },
    onError: (error) => onDone({ error }),
  };
  client.submit(job);
}

/** @param {import("../store/index.js").Store} store @param {WebAssembly.Module} core */
export function startComparison(store, core) {
  const { comparison, tasks } = store;

  const jobs = computed(() =>
    store.result.value && comparison.isActive.value
      ? createComparisonJobs(store.result.value, comparison.methodIds.value)
      : [],
  );

  /** Equal for results that need the same fits, so that those are not run again. */
  const jobsKey = computed(() => {
    const state = store.result.value?.state;
    if (!state || jobs.value.length === 0) return "";
    return JSON.stringify([jobs.value, getDataKey(state)]);
  });

  /** Returns a function that cancels the fits. @param {ComparisonJob[]} jobList @param {boolean} needsDistortion */
  function runJobs(jobList, needsDistortion) {
    const state = store.result.peek()?.state ?? store.state.peek();
    let unfinishedCount = jobList.length;
    comparison.setPanels(jobList);
    tasks.setPending(comparison, unfinishedCount > 0);
    /** @type {import("../worker/pool.js").PoolTask[]} */
    const poolTasks = jobList.map((job, index) => (client, onDone) => {
      const createRequest = () =>
        createComparisonRequest(job, createDataSource(state, store.uploads.all.peek()), needsDistortion);
      fitToCompletion(client, createRequest, (outcome) => {
        comparison.setPanels(comparison.panels.peek().with(index, { ...job, ...outcome }));
        unfinishedCount--;
        tasks.setPending(comparison, unfinishedCount > 0);
        onDone();
      });
    });
    return runInPool(core, poolTasks);
  }

  /** @type {{ key: string, hasDistortion: boolean, cancel: () => void } | undefined} */
  let currentRun;
  effect(() => {
    const key = jobsKey.value;
    const needsDistortion = store.isColoredByDistortion.value;
    // Panels that have their distortion can also be colored by any column.
    if (key === currentRun?.key && (currentRun.hasDistortion || !needsDistortion)) return;
    currentRun?.cancel();
    const cancel = untracked(() => runJobs(jobs.value, needsDistortion));
    currentRun = { key, hasDistortion: needsDistortion, cancel };
  });
}
