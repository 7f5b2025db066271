import assert from "node:assert/strict";
import { test } from "node:test";
import { createComparisonJobs } from "../../www/src/model/comparison.js";
import { createFitRequest, getPausedAlignment } from "../../www/src/model/fit-request.js";
import { createFitResult } from "../../www/src/model/fit-result.js";
import { parseView } from "../../www/src/model/link-codec.js";
import { END_ITERATION, planNextFrame } from "../../www/src/model/playback.js";
import { selectData, selectMethod } from "../../www/src/model/reducers.js";
import { captureScene } from "../../www/src/model/viewport.js";
import { createResult, createScene, createState, METHODS } from "./support.js";

const STATE = createState({ method: "pca" });

function createRequest(changeKind, overrides) {
  const context = { state: STATE, changeKind, lessonPosition: null };
  return createFitRequest(
    { context, restoredView: null, focusedRows: [], iteration: 7, pausedAlignment: null, ...overrides },
    { uploads: [], previousResult: createResult(STATE), selectedRows: null, isPlaying: false, pinnedAlignment: [] },
  );
}

test("createFitRequest passes the features of the correlation circle", () => {
  const context = { state: { ...STATE, circleFeatures: [4, 31] }, changeKind: "choice", lessonPosition: null };
  assert.deepEqual(createRequest("choice", { context }).view.circleFeatures, [4, 31]);
});

test("createFitRequest starts a new fit at the iteration that suits the change", () => {
  assert.equal(createRequest("choice").newFitIteration, 0);
  assert.equal(createRequest("drag").newFitIteration, END_ITERATION);
  assert.equal(createRequest("frame").newFitIteration, 7);
  assert.equal(createRequest("choice", { pausedAlignment: [1] }).newFitIteration, 7);
  assert.equal(createRequest("restore", { restoredView: parseView("iteration=30") }).newFitIteration, 30);
  assert.equal(createRequest("restore", { restoredView: parseView("turn=-1") }).newFitIteration, END_ITERATION);
});

test("createFitRequest aligns with the previous embedding unless the data or the view is new", () => {
  assert.notEqual(createRequest("choice").previousEmbedding, null);
  assert.equal(createRequest("data").previousEmbedding, null);
  assert.equal(createRequest("frame", { restoredView: parseView("") }).previousEmbedding, null);
});

test("getPausedAlignment holds only for the same embedding and iteration", () => {
  const result = createResult(STATE);
  assert.deepEqual(getPausedAlignment(result, { ...STATE, colorColumn: "a" }, 0), [1, 0, 0, 1]);
  assert.equal(getPausedAlignment(result, { ...STATE, options: { dims: 3 } }, 0), null);
  assert.equal(getPausedAlignment(result, STATE, 1), null);
});

test("createFitResult applies corrections, and keeps the previous diagnostics for an intermediate frame", () => {
  const response = createResult(STATE);
  assert.equal(createFitResult(response, { state: STATE }, null).state, STATE);
  const corrected = { ...response, corrections: { roles: { a: "label" } } };
  const actual = createFitResult(corrected, { state: createState() }, createScene({ cards: [{ id: "scree" }] }));
  assert.deepEqual(actual.state, createState({ method: "pca", roles: { a: "label" } }));
  assert.deepEqual(actual.snapshot.scene.cards, [{ id: "scree" }]);
});

test("captureScene records an alignment only if it is needed to reproduce the plot", () => {
  const iterativeScene = createScene({ progress: { iteration: 9, done: false } });
  assert.deepEqual(captureScene(createScene(), false), { alignment: [], iteration: null });
  assert.deepEqual(captureScene(createScene({ alignment: [-1, 0, 0, 1] }), false).alignment, [-1, 0, 0, 1]);
  assert.deepEqual(captureScene(iterativeScene, false), { alignment: [1, 0, 0, 1], iteration: 9 });
  assert.deepEqual(captureScene(iterativeScene, true), { alignment: [], iteration: null });
});

test("planNextFrame skips iterations to keep the rate when a frame is slow", () => {
  const progress = { iteration: 4, stepsPerSecond: 10 };
  assert.deepEqual(planNextFrame(progress, 1, 20), { iteration: 5, delayMs: 80 });
  assert.deepEqual(planNextFrame(progress, 1, 200), { iteration: 6, delayMs: -100 });
});

test("createComparisonJobs sweeps an integer geometrically, and a seed from 1", () => {
  function listSweptValues(control) {
    const params = [{ name: "swept", label: "Swept", shown: true, refits: true, control }];
    const jobs = createComparisonJobs(createResult(createState({ compareBy: "swept" }), { params }), []);
    return jobs.map(({ options }) => options.swept);
  }
  assert.deepEqual(listSweptValues({ kind: "integer", min: 1, max: 64 }), [2, 4, 8, 16, 32, 64]);
  assert.deepEqual(listSweptValues({ kind: "integer", min: 0, max: 2 ** 31 }), [1, 2, 3, 4, 5, 6]);
  assert.deepEqual(listSweptValues({ kind: "number", min: 0, max: 1, logarithmic: false }), [0, 0.2, 0.4, 0.6, 0.8, 1]);
});

test("other data keeps a method that the user chose, and not one that the page chose", () => {
  const distanceMethods = METHODS.map((method) => ({ ...method, unavailable: method.id === "pca" }));
  const showDistances = (state, method) =>
    createFitResult({ ...createResult(state), method, methods: distanceMethods }, { state }, null).state;
  assert.equal(selectData(showDistances(createState(), "mds"), "wine").method, null);
  assert.equal(selectData(showDistances(parseView("method=mds").state, "mds"), "wine").method, null);
  assert.equal(selectData(showDistances(parseView("method=tsne").state, "tsne"), "wine").method, "tsne");
  assert.equal(selectData(showDistances(selectMethod(STATE, "mds", []), "mds"), "wine").method, "mds");
  assert.equal(selectData(showDistances(selectMethod(STATE, "lda", []), "mds"), "wine").method, "lda");
});
