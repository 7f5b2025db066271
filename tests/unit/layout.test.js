import assert from "node:assert/strict";
import { test } from "node:test";
import { copyDisplayFields, isDisplayChange } from "../../www/src/model/display-fields.js";
import { listStepPanels, resolveLayout } from "../../www/src/model/layout.js";
import { formatView, parseView } from "../../www/src/model/link-codec.js";
import { createStore } from "../../www/src/store/index.js";
import { createResult, createScene, createState } from "./support.js";

const LAPTOP = { width: 1440, height: 900 };
const LECTERN = { width: 1366, height: 657 };

function createTableResult(featureCount, state = {}, overlays = []) {
  const input = { choices: Array(featureCount), axes: [] };
  return createResult(createState(state), { input, scene: createScene({ overlays }) });
}

const listPlots = (result, step = null) => resolveLayout(result, step, LAPTOP).plots.join();

test("the input plot is visible by default for at most three features, or if the view refers to it", () => {
  assert.equal(listPlots(createTableResult(3)), "input,projection");
  assert.equal(listPlots(createTableResult(4)), "projection");
  assert.equal(listPlots(createResult(createState())), "projection");
  assert.equal(listPlots(createTableResult(4, { inputAxes: [0, 2] })), "input,projection");
  const overlays = [{ id: "residuals", space: "input" }];
  assert.equal(listPlots(createTableResult(4, {}, overlays)), "projection");
  assert.equal(listPlots(createTableResult(4, { overlays: { residuals: true } }, overlays)), "input,projection");
});

test("the user's choice overrides the default, and a lesson step overrides both", () => {
  assert.equal(listPlots(createTableResult(9, { visiblePlots: "both" })), "input,projection");
  const result = createTableResult(2, { visiblePlots: "projection" });
  assert.equal(listPlots(result), "projection");
  assert.equal(listPlots(result, { panels: ["input", "scree"] }), "input");
});

test("a short window collapses the diagnostics under two plots, unless a tab or a tool is open", () => {
  const getMode = (result, windowSize) => resolveLayout(result, null, windowSize).diagnostics;
  assert.equal(getMode(createTableResult(2), LECTERN), "collapsed");
  assert.equal(getMode(createTableResult(2), LAPTOP), "tabs");
  assert.equal(getMode(createTableResult(4), LECTERN), "tabs");
  assert.equal(getMode(createTableResult(2, { section: "quality" }), LECTERN), "tabs");
  assert.equal(getMode(createTableResult(2, {}, [{ dragTarget: "angle", figure: {} }]), LECTERN), "tabs");
});

test("a comparison or a maximized plot reserves no column for the diagnostics", () => {
  for (const state of [{ compareBy: "methods" }, { maximizedPlot: "projection" }]) {
    const { diagnostics, dock } = resolveLayout(createTableResult(5, state), null, LAPTOP);
    assert.deepEqual([diagnostics, dock], ["none", "bottom"]);
  }
});

test("a lesson step made from a layout has the same panels", () => {
  for (const state of [{}, { visiblePlots: "both" }, { maximizedPlot: "input" }, { diagnosticsSize: 0 }]) {
    const result = createTableResult(5, state);
    const layout = resolveLayout(result, null, LAPTOP);
    const stepLayout = resolveLayout(result, { panels: listStepPanels(layout) }, LAPTOP);
    assert.deepEqual([stepLayout.plots, stepLayout.diagnostics], [layout.plots, layout.diagnostics]);
  }
});

test("the layout survives a link, and invalid values are reported", () => {
  const link = "data=wine&plots=both&maximise=input&diagnostics=45&v=2";
  const view = parseView(link);
  assert.equal(view.state.diagnosticsSize, 0.45);
  assert.equal(formatView(view), link);
  assert.deepEqual(parseView("plots=3&maximise=x&diagnostics=-1").invalidFields, ["plots", "maximise", "diagnostics"]);
});

test("expanding the diagnostics restores their size from before they were collapsed", () => {
  const store = createStore({ builtInLessons: [], tabId: "tab" });
  const applyAction = (action) => {
    action();
    store.showResult(createResult(store.state.value), null);
    return store.state.value.diagnosticsSize;
  };
  assert.equal(
    applyAction(() => store.layout.resizeDiagnostics(0.9)),
    0.75,
  );
  assert.equal(applyAction(store.layout.toggleDiagnostics), 0);
  assert.equal(
    applyAction(() => store.layout.openSection("quality")),
    0.75,
  );
});

test("only a change of display fields alone is a display change", () => {
  const previous = createState();
  const isDisplay = (changes, kind = "choice") =>
    isDisplayChange(previous, { state: { ...previous, ...changes }, kind });
  assert.equal(isDisplay({ maximizedPlot: "input" }), true);
  assert.equal(isDisplay({ maximizedPlot: "input" }, "restore"), false);
  assert.equal(isDisplay({ maximizedPlot: "input", section: "quality" }), false);
  assert.equal(isDisplay({}), false);
});

test("copyDisplayFields copies no other field, and nothing from other data", () => {
  const target = createState();
  assert.equal(copyDisplayFields(target, createState({ section: "quality" })), target);
  assert.equal(copyDisplayFields(target, createState({ dataId: "wine", showDensity: true })), target);
  assert.deepEqual(copyDisplayFields(target, createState({ section: "quality", showDensity: true })), {
    ...target,
    showDensity: true,
  });
});
