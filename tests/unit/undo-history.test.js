import assert from "node:assert/strict";
import { test } from "node:test";
import { addStep, moveStep, removeStep, setTitle } from "../../www/src/model/lesson-draft.js";
import { MAX_UNDO_DEPTH, recordEdit, undoEdit } from "../../www/src/model/undo-history.js";
import { createState } from "./support.js";

const createEditable = (overrides, draft = null) => ({ state: createState(overrides), draft });
const withExclusion = (exclude, overrides) => createEditable({ options: { exclude }, ...overrides });
const withPoints = (points, overrides) => createEditable({ dataId: "drawn", dataOptions: { points }, ...overrides });

/** Returns `history` with an edit between each consecutive pair of `editables`. */
function recordEdits(editables, mergeKey, history = []) {
  const edits = editables.slice(1);
  return edits.reduce((result, next, index) => recordEdit(result, editables[index], next, mergeKey), history);
}

/** Returns what each undo gives, until there is nothing to undo. */
function undoAll(history, editable) {
  const reverted = undoEdit(history, editable);
  return reverted ? [reverted.editable, ...undoAll(reverted.history, reverted.editable)] : [];
}

function createDraft(stepCount) {
  let draft = { lesson: { id: "own", title: "", steps: [] }, expandedStepIndex: null };
  for (let index = 0; index < stepCount; index++) draft = addStep(draft, null);
  return draft;
}

test("undoEdit reverts exclusions, roles and lesson edits in reverse order", () => {
  const draft = createDraft(3);
  const movedDraft = moveStep(draft, 2, 1);
  const overrides = { options: { exclude: "1" }, roles: { a: "label" } };
  const editables = [
    createEditable({}, draft),
    createEditable({ options: overrides.options }, draft),
    createEditable({ options: overrides.options }, movedDraft),
    createEditable(overrides, movedDraft),
    createEditable(overrides, removeStep(movedDraft, 0)),
  ];
  assert.deepEqual(undoAll(recordEdits(editables), editables.at(-1)), editables.slice(0, -1).reverse());
});

test("undoEdit keeps the settings that changed after the edit", () => {
  const history = recordEdits([withExclusion("1"), withExclusion("1-2")]);
  const actual = undoEdit(history, createEditable({ method: "umap", options: { exclude: "1-2", seed: 4 } }));
  assert.deepEqual(actual.editable, createEditable({ method: "umap", options: { exclude: "1", seed: 4 } }));
});

test("undoEdit skips another table's edits and keeps them for later", () => {
  const wineEdits = [withExclusion("1", { dataId: "wine" }), withExclusion("1-2", { dataId: "wine" })];
  const irisEdits = [withExclusion("2"), withExclusion("1-2")];
  const history = recordEdits(irisEdits, undefined, recordEdits(wineEdits));
  const afterWineUndo = undoEdit(history, wineEdits[1]);
  assert.deepEqual(afterWineUndo.editable, wineEdits[0]);
  assert.deepEqual(undoEdit(afterWineUndo.history, irisEdits[1]).editable, irisEdits[0]);
});

test("undoEdit treats an upload under other read options as another table", () => {
  const createSheet = (sheet, roles) => createEditable({ dataId: "upload-1", dataOptions: { sheet }, roles });
  const history = recordEdits([createSheet("Spring", {}), createSheet("Spring", { a: "label" })]);
  assert.equal(undoEdit(history, createSheet("Autumn", { a: "label" })), null);
});

test("undoEdit continues from the earlier state that Back restored", () => {
  const history = recordEdits([withExclusion("1"), withExclusion("1-2"), withExclusion("1-3")]);
  assert.deepEqual(undoEdit(history, withExclusion("1-2")).editable, withExclusion("1"));
});

test("undoEdit does not apply a drawing's edits to another drawing", () => {
  const history = recordEdits([withPoints("1,1,0"), withPoints("1,1,0,2,2,0")]);
  assert.equal(undoEdit(history, withPoints("5,5,0")), null);
});

test("undoEdit does not apply a lesson's edits to another lesson, or while the editor is hidden", () => {
  const draft = createDraft(2);
  const editedDraft = removeStep(draft, 0);
  const history = recordEdits([createEditable({}, draft), createEditable({}, editedDraft)]);
  assert.equal(undoEdit(history, createEditable({}, createDraft(1))), null);
  assert.equal(undoEdit(history, createEditable()), null);
  assert.equal(undoEdit(history, createEditable({ dataId: "wine" }, editedDraft)).editable.draft, draft);
});

test("undoEdit includes every row if the exclusions are not in the history", () => {
  assert.deepEqual(undoAll([], withExclusion("1-5")), [createEditable()]);
});

test("undoEdit with a field name skips later edits of other fields", () => {
  const roles = { a: "label" };
  const editables = [withExclusion("1"), withExclusion("1-2"), withExclusion("1-2", { roles })];
  const actual = undoEdit(recordEdits(editables), editables[2], "excludedRanges");
  assert.deepEqual(actual.editable, withExclusion("1", { roles }));
  assert.deepEqual(undoEdit(actual.history, actual.editable).editable, withExclusion("1"));
});

test("recordEdit merges a stroke, including the exclusions that it cleared", () => {
  const options = { exclude: "2" };
  const editables = [withPoints("1,1,0,2,2,0,3,3,0", { options }), withPoints("2,2,0,3,3,0"), withPoints("3,3,0")];
  const history = recordEdits(editables, {});
  assert.equal(history.length, 1);
  assert.deepEqual(undoEdit(history, editables[2]).editable, editables[0]);
});

test("recordEdit does not merge the typing in two lessons", () => {
  const typeTitle = (draft) => [draft, setTitle(draft, "a")].map((version) => createEditable({}, version));
  const history = recordEdits(typeTitle(createDraft(1)), "title");
  assert.equal(recordEdits(typeTitle(createDraft(2)), "title", history).length, 2);
});

test("recordEdit ignores an edit that changes nothing", () => {
  assert.deepEqual(
    recordEdits([createEditable({ roles: { a: "name" } }), createEditable({ roles: { a: "name" } })]),
    [],
  );
});

test("recordEdit limits each table's history separately", () => {
  const irisHistory = recordEdits([withExclusion("1"), withExclusion("1-2")]);
  const drawings = Array.from({ length: MAX_UNDO_DEPTH + 20 }, (_, index) => withPoints(`${index},0,0`));
  const history = recordEdits(drawings, undefined, irisHistory);
  assert.equal(undoAll(history, drawings.at(-1)).length, MAX_UNDO_DEPTH);
  assert.equal(history[0], irisHistory[0]);
});
