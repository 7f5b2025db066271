// The page's side of a worker. It runs one job at a time, queues only the newest, and replaces a worker that is too
// slow to finish a superseded job.

/**
 * @typedef {import("./protocol.js").FromWorker} FromWorker
 * @typedef {import("../lib/fit-types.js").WorkerStage} WorkerStage
 *
 * @typedef {object} Job
 * @property {string} topic The result of a superseded job is still delivered if the newer job has the same topic.
 * @property {() => import("./protocol.js").JobMessage} createMessage Called when the job is sent.
 * @property {(response: import("../lib/fit-types.js").FitResponse) => void} [onResponse]
 * @property {(inspection: import("../lib/fit-types.js").Inspection) => void} [onInspection]
 * @property {(description: import("../lib/fit-types.js").GridDescription) => void} [onGrid]
 * @property {(options: import("eigenlens").Options) => void} [onTransposed] Receives the read options that the
 *   metadata implies, in place of a result.
 * @property {(message: string, isTableRefused?: boolean) => void} onError
 *
 * @typedef {object} ClientListeners
 * @property {(stage: WorkerStage | null) => void} [onStage] Receives null when the worker becomes idle.
 * @property {() => void} [onRestart] Called when an idle worker has crashed, and the new one needs the last request.
 *
 * @typedef {{ job: Job, startTime: number, sourceKey: string }} RunningJob
 */

/** How long a superseded job may run, depending on the topic of the job that supersedes it. */
const SUPERSEDE_TIMEOUT_MS = { otherTopic: 100, sameTopic: 1200 };
/** An idle worker acknowledges a message immediately. One that has not after this long counts as crashed. */
const ACK_TIMEOUT_MS = 2000;
/** Lets a queued acknowledgment arrive, in case it was the main thread that was blocked. */
const ACK_GRACE_MS = 100;
const INTERRUPTED_MESSAGE = "That was interrupted, by a change to the picture or for lack of memory.";
const CRASHED_MESSAGE =
  "The computation stopped unexpectedly, most likely for lack of memory. Try fewer rows or columns.";

export class WorkerClient {
  #scriptUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  /** @type {WebAssembly.Module | undefined} */
  #module;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {ClientListeners} */
  #listeners = {};
  /** @type {RunningJob | null} */
  #running = null;
  /** @type {Job | null} */
  #queuedJob = null;
  /** @type {number | undefined} */
  #supersedeTimer;
  /** @type {number | undefined} */
  #ackTimer;
  /** The data source that the worker has loaded, and how long a new worker would take to load it. */
  #loadedSource = { key: "", loadMs: 0 };
  /** @type {Map<number, { resolve: (value: any) => void, reject: (error: Error) => void }>} */
  #pendingCalls = new Map();
  #lastCallId = 0;
  /** After a finished job, a crash may be due to heap fragmentation, so the job is retried on a new worker. */
  #hasFinishedJob = false;
  /** The uploads whose content the worker has. @type {Set<string>} */
  #sentFileIds = new Set();
  #cachedFields = /** @type {import("../lib/fit-types.js").CachedFields} */ ({});

  /** Must precede `submit` and `call`. @param {WebAssembly.Module} module @param {ClientListeners} [listeners] */
  start(module, listeners = {}) {
    this.#module = module;
    this.#listeners = listeners;
    this.#spawnWorker();
  }

  /** @param {Job} job */
  submit(job) {
    this.#queuedJob = job;
    clearTimeout(this.#supersedeTimer);
    if (!this.#running) return this.#sendQueuedJob();
    const timeoutMs = SUPERSEDE_TIMEOUT_MS[job.topic === this.#running.job.topic ? "sameTopic" : "otherTopic"];
    const deadline = this.#running.startTime + timeoutMs + this.#loadedSource.loadMs;
    this.#supersedeTimer = window.setTimeout(() => {
      this.#replaceWorker();
      this.#sendQueuedJob();
    }, deadline - performance.now());
  }

  /**
   * Rejects if the worker is replaced or disposed before it replies. `abortSignal` replaces it.
   * @type {import("./protocol.js").CallWorker}
   */
  call = (method, args, abortSignal) =>
    new Promise((resolve, reject) => {
      const id = ++this.#lastCallId;
      this.#postMessage({ kind: "call", id, method, args });
      this.#pendingCalls.set(id, { resolve, reject });
      abortSignal?.addEventListener("abort", () => this.#pendingCalls.has(id) && this.#restartWorker());
    });

  dispose() {
    clearTimeout(this.#supersedeTimer);
    this.#queuedJob = null;
    this.#running = null;
    this.#terminateWorker();
    URL.revokeObjectURL(this.#scriptUrl);
  }

  #spawnWorker() {
    this.#worker = new Worker(this.#scriptUrl);
    this.#worker.onmessage = ({ data }) => this.#handleMessage(data);
    this.#worker.onerror = () => this.#handleMessage({ kind: "crashed" });
    this.#worker.postMessage({ kind: "init", module: this.#module });
  }

  #terminateWorker() {
    clearTimeout(this.#ackTimer);
    for (const { reject } of this.#pendingCalls.values()) reject(new Error(INTERRUPTED_MESSAGE));
    this.#pendingCalls.clear();
    if (!this.#worker) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }

  #replaceWorker() {
    this.#terminateWorker();
    this.#spawnWorker();
    this.#loadedSource.key = "";
    this.#hasFinishedJob = false;
    this.#sentFileIds.clear();
  }

  #sendQueuedJob() {
    clearTimeout(this.#supersedeTimer);
    const job = this.#queuedJob;
    this.#queuedJob = null;
    this.#running = null;
    if (!job) return this.#listeners.onStage?.(null);
    const message = job.createMessage();
    const { source } = message.request;
    this.#omitSentFiles(source);
    this.#postMessage(message);
    this.#running = { job, sourceKey: JSON.stringify([source.id, source.options]), startTime: performance.now() };
  }

  /**
   * Removes from `source` the content of the files that the worker has.
   * @param {import("../lib/fit-types.js").DataSource} source
   */
  #omitSentFiles(source) {
    const previousIds = this.#sentFileIds;
    this.#sentFileIds = new Set();
    for (const field of /** @type {const} */ (["file", "metadata", "newRows"])) {
      const file = source[field];
      if (!file) continue;
      this.#sentFileIds.add(file.id);
      if (previousIds.has(file.id)) source[field] = { id: file.id, name: file.name };
    }
  }

  /** @param {import("./protocol.js").ToWorker} message */
  #postMessage(message) {
    const isIdle = !this.#running && this.#pendingCalls.size === 0;
    if (isIdle && this.#hasFinishedJob) {
      this.#ackTimer = window.setTimeout(() => {
        this.#ackTimer = window.setTimeout(() => this.#handleMessage({ kind: "crashed" }), ACK_GRACE_MS);
      }, ACK_TIMEOUT_MS);
    }
    this.#worker?.postMessage(message);
  }

  /** @param {FromWorker} message */
  #handleMessage(message) {
    clearTimeout(this.#ackTimer);
    if (message.kind === "ack") return;
    if (message.kind === "reply") this.#settleCall(message);
    else if (message.kind === "crashed" && (this.#hasFinishedJob || this.#hasOnlyCalls())) this.#restartWorker();
    else if (!this.#running) return;
    else if (message.kind === "stage") this.#handleStage(this.#running, message.stage);
    else this.#finishJob(this.#running.job, message);
  }

  #hasOnlyCalls() {
    return !this.#running && this.#pendingCalls.size > 0;
  }

  /** @param {Extract<FromWorker, { kind: "reply" }>} reply */
  #settleCall({ id, value, errorMessage }) {
    const call = this.#pendingCalls.get(id);
    this.#pendingCalls.delete(id);
    if (errorMessage) call?.reject(new Error(errorMessage));
    else call?.resolve(value);
  }

  #restartWorker() {
    this.#replaceWorker();
    // Calls need a worker that holds the table and the fit, so even an idle one is given its last request again.
    if (!this.#running) return this.#listeners.onRestart?.();
    this.#queuedJob ??= this.#running.job;
    this.#sendQueuedJob();
  }

  /** @param {RunningJob} running @param {WorkerStage} stage */
  #handleStage({ sourceKey, startTime }, stage) {
    if (stage === "fitting" && sourceKey !== this.#loadedSource.key)
      this.#loadedSource = { key: sourceKey, loadMs: performance.now() - startTime };
    this.#listeners.onStage?.(stage);
  }

  /** @param {Job} job @param {import("./protocol.js").JobOutcome} outcome */
  #finishJob(job, outcome) {
    if (outcome.kind === "crashed") this.#replaceWorker();
    else this.#hasFinishedJob = true;
    if (outcome.kind === "error") this.#sentFileIds.clear();
    if (outcome.kind === "result") Object.assign(this.#cachedFields, outcome.changedFields);
    try {
      if (this.#queuedJob && this.#queuedJob.topic !== job.topic) return;
      if (outcome.kind === "result") job.onResponse?.({ ...this.#cachedFields, ...outcome.response });
      else if (outcome.kind === "inspection") job.onInspection?.(outcome.inspection);
      else if (outcome.kind === "grid") job.onGrid?.(outcome.description);
      else if (outcome.kind === "transposed") job.onTransposed?.(outcome.options);
      else if (outcome.kind === "error") job.onError(outcome.message, outcome.isTableRefused);
      else job.onError(CRASHED_MESSAGE);
    } finally {
      this.#sendQueuedJob();
    }
  }
}
