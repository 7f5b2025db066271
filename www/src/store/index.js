// Composes the store: read-only signals, and the actions that write them. A slice uses only those created before it.
import { createComparisonSlice } from "./comparison.js";
import { createControlActions } from "./controls.js";
import { createErrorsSlice } from "./errors.js";
import { createImportViewSlice } from "./import-view.js";
import { createLayoutSlice } from "./layout.js";
import { createLessonEditorSlice } from "./lesson-editor.js";
import { createLessonsSlice } from "./lessons.js";
import { createPendingTasksSlice } from "./pending-tasks.js";
import { createPlaybackSlice } from "./playback.js";
import { createPresentationSlice } from "./presentation.js";
import { createProjectActions } from "./projects.js";
import { createResultSlice } from "./result.js";
import { createSelectionSlice } from "./selection.js";
import { createStateSlice } from "./state.js";
import { createStorageSlice } from "./storage.js";
import { createStyleSlice } from "./style.js";
import { createTableEditsSlice } from "./table-edits.js";
import { createDragTools } from "./tools/drag-tool.js";
import { createDrawingSlice } from "./tools/drawing.js";
import { createUndoSlice } from "./undo.js";
import { createUploadsSlice } from "./uploads.js";
import { createViewSlice } from "./view.js";

/** @typedef {ReturnType<typeof createStore>} Store */

/** @param {{ builtInLessons: import("../model/lesson.js").Lesson[], tabId: string }} options */
export function createStore({ builtInLessons, tabId }) {
  const errors = createErrorsSlice();
  const selection = createSelectionSlice();
  const playback = createPlaybackSlice();
  const stateSlice = createStateSlice({ errors });
  const uploads = createUploadsSlice({ ...stateSlice, errors });
  const resultSlice = createResultSlice({ ...stateSlice, selection, uploads });
  const base = { ...stateSlice, ...resultSlice, errors, selection, playback, uploads };
  const core = { ...base, ...createViewSlice(base), ...createControlActions(base) };
  const lessons = createLessonsSlice(core, builtInLessons);
  const layout = createLayoutSlice({ ...core, lessons });
  const undo = createUndoSlice({ ...core, lessons });
  const drawing = createDrawingSlice({ ...core, undo });
  const importView = createImportViewSlice(core);
  return {
    ...core,
    ...createProjectActions({ ...core, lessons }),
    lessons,
    layout,
    undo,
    drawing,
    importView,
    dragTools: createDragTools(core, drawing.dragTool),
    edits: createTableEditsSlice({ ...core, undo, importView }),
    lessonEditor: createLessonEditorSlice({ ...core, lessons, layout, undo }),
    comparison: createComparisonSlice(core),
    style: createStyleSlice(core),
    presentation: createPresentationSlice(core),
    storage: createStorageSlice({ lessons, uploads }, tabId),
    tasks: createPendingTasksSlice(),
  };
}
