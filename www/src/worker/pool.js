// Runs independent tasks on a few temporary workers.
import { WorkerClient } from "./client.js";

/** @typedef {(client: WorkerClient, onDone: () => void) => void} PoolTask */

/** Each worker holds its own copy of the table. */
const MAX_WORKER_COUNT = 3;

/**
 * Starts `tasks` in order. A worker is terminated when no task is left for it.
 * @param {WebAssembly.Module} module
 * @param {PoolTask[]} tasks
 * @returns {() => void} Cancels the unfinished tasks.
 */
export function runInPool(module, tasks) {
  // One core is left to the main thread.
  const maxWorkerCount = Math.max(1, Math.min(MAX_WORKER_COUNT, navigator.hardwareConcurrency - 1));
  const clients = Array.from({ length: Math.min(maxWorkerCount, tasks.length) }, () => new WorkerClient());
  const queuedTasks = [...tasks];

  /** @param {WorkerClient} client */
  function runNextTask(client) {
    const task = queuedTasks.shift();
    if (task) task(client, () => runNextTask(client));
    else client.dispose();
  }

  for (const client of clients) {
    client.start(module);
    runNextTask(client);
  }
  return () => {
    for (const client of clients) client.dispose();
  };
}
