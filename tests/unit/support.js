// Builders for the unit tests' inputs.
import { createRequire } from "node:module";
import { INITIAL_STATE } from "../../www/src/model/state.js";

/** Loads the packages that are installed with the page. */
export const require = createRequire(new URL("../../www/", import.meta.url));

export const METHODS = ["pca", "mds", "tsne"].map((id) => ({ id, needs: [] }));

export const createState = (overrides) => ({ ...INITIAL_STATE, ...overrides });

export const createScene = (overrides) => ({
  projection: { points: { rows: 0, columns: 2, values: new Float64Array() }, axes: [{ index: 0 }, { index: 1 }] },
  alignment: [1, 0, 0, 1],
  overlays: [],
  cards: [],
  requestedDiagnostics: [],
  progress: null,
  distortion: null,
  ...overrides,
});

/** Returns a PCA result for `state`, of a table with 10 rows and the columns a, b and id. */
export function createResult(state, snapshotOverrides) {
  const columns = [
    { name: "a", role: "feature" },
    { name: "b", role: "feature" },
    { name: "id", role: "name" },
  ];
  return {
    state,
    changeKind: "choice",
    lessonPosition: null,
    method: "pca",
    methods: METHODS,
    datasets: [],
    corrections: {},
    rejectedFields: [],
    colorValues: null,
    table: { summary: { rows: 10, columns }, params: [] },
    snapshot: { params: [], rows: new Uint32Array(), input: null, scene: createScene(), ...snapshotOverrides },
  };
}
