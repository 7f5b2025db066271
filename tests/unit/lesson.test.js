import assert from "node:assert/strict";
import { test } from "node:test";
import { findAdjacentPosition, getDiagnosticIds, replaceUploadId, validateLesson } from "../../www/src/model/lesson.js";
import { captureView } from "../../www/src/model/lesson-draft.js";
import { formatLessonLink, takeLessonPosition } from "../../www/src/model/lesson-link.js";
import { parseView } from "../../www/src/model/link-codec.js";
import { createProject } from "../../www/src/model/project.js";

const createLesson = (views, id) => validateLesson({ id, title: "Title", steps: views.map((view) => ({ view })) });

const parseLink = (link, knownLessons) =>
  takeLessonPosition(new URLSearchParams(link.slice(1)), { builtInLessons: [], userLessons: [], ...knownLessons });

test("validateLesson fills in defaults, and names a field of the wrong type", () => {
  const panels = ["input", "projection", "diagnostics"];
  const step = { title: "", view: "data=iris", text: "", formula: "", task: "", panels, controls: [] };
  assert.deepEqual(createLesson(["data=iris"]), { id: "own", title: "Title", steps: [step] });
  assert.throws(() => validateLesson({ steps: [{}] }), /view must be a string/);
  assert.throws(() => validateLesson({ steps: [{ view: "", task: 3 }] }), /task must be a string, but is 3/);
});

test("getDiagnosticIds lists the cards and the quoted diagnostics once each", () => {
  const step = { panels: ["input", "scree"], text: "[[scree.share%]]", formula: "[[line-score.kept]]", task: "" };
  assert.deepEqual(getDiagnosticIds(step), ["scree", "line-score"]);
});

test("captureView offers the controls that the user set", () => {
  const actual = captureView(parseView("data=roll&data.noise=1&method=isomap&neighbors=5&show=graph"));
  assert.deepEqual(actual.controls, ["data.noise", "neighbors", "graph"]);
});

test("a link references a built-in lesson by its id", () => {
  const position = { lesson: createLesson(["data=iris", "data=wine"], "rotation"), stepIndex: 1 };
  const knownLessons = { builtInLessons: [position.lesson] };
  assert.equal(formatLessonLink(position), "#lesson=rotation&step=2&v=2");
  assert.deepEqual(parseLink(formatLessonLink(position), knownLessons), position);
  assert.throws(() => parseLink("#lesson=rotation&step=3", knownLessons), /has no step 3/);
  assert.throws(() => parseLink("#lesson=other", knownLessons), /no lesson “other”/);
});

test("a link holds a user's lesson without its private fields, and resolves to the local copy", () => {
  const lesson = createLesson(["data=upload-1&colour=secret"]);
  const link = formatLessonLink({ lesson, stepIndex: 0 });
  assert.deepEqual(parseLink(link).lesson, createLesson(["data=upload-1&v=2"]));
  assert.equal(parseLink(link, { userLessons: [lesson] }).lesson, lesson);
  assert.throws(() => parseLink(link.slice(0, -20)), /damaged/);
});

test("createProject includes the open lesson, and the lessons that need no further upload", () => {
  const uploads = ["upload-1", "upload-2", "upload-3"].map((id) => ({ id, readings: [] }));
  const openLesson = createLesson(["data=upload-2"]);
  const builtInDataLesson = createLesson(["data=wine"]);
  const userLessons = [builtInDataLesson, createLesson(["data=upload-3"]), createLesson([]), openLesson];
  assert.deepEqual(createProject(uploads, "data=upload-1", userLessons, { lesson: openLesson, stepIndex: 0 }), {
    view: "data=upload-1",
    lessons: [builtInDataLesson, openLesson],
    open: { lesson: 1, step: 0 },
    files: uploads.slice(0, 2),
  });
});

test("findAdjacentPosition continues in the adjacent built-in lesson only", () => {
  const lessons = [createLesson(["", ""], "first"), createLesson([""], "second")];
  const lastStepOfFirst = { lesson: lessons[0], stepIndex: 1 };
  const startOfSecond = { lesson: lessons[1], stepIndex: 0 };
  assert.deepEqual(findAdjacentPosition(lastStepOfFirst, 1, lessons), startOfSecond);
  assert.deepEqual(findAdjacentPosition(startOfSecond, -1, lessons), lastStepOfFirst);
  assert.equal(findAdjacentPosition(startOfSecond, 1, lessons), null);
  assert.equal(findAdjacentPosition({ lesson: createLesson([""]), stepIndex: 0 }, 1, lessons), null);
});

test("replaceUploadId replaces whole ids only", () => {
  const actual = replaceUploadId({ view: "data=upload-1&metadata=upload-12&axes=1,3" }, "upload-1", "upload-x");
  assert.equal(actual.view, "data=upload-x&metadata=upload-12&axes=1,3");
});

test("validateLesson rejects an encrypted view without upload ids", () => {
  for (const files of [[], [{ id: "iris" }]])
    assert.throws(() => validateLesson({ steps: [{ view: "", encryptedView: { files } }] }), /encryptedView.files/);
});
