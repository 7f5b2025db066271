import assert from "node:assert/strict";
import { test } from "node:test";
import { createDataSource } from "../../www/src/model/fit-request.js";
import { getLessonViews, validateLesson } from "../../www/src/model/lesson.js";
import { parseView } from "../../www/src/model/link-codec.js";
import { createProject, validateProject } from "../../www/src/model/project.js";
import { packProject, unpackProject } from "../../www/src/model/project-format.js";
import { findKeptLesson, isKept, listPlainRecords, setPlainRecord } from "../../www/src/model/storage-records.js";
import { createStore } from "../../www/src/store/index.js";
import { readFixture } from "../support/files.js";

const createStoredReading = (dataOptions, checksum) => ({ dataOptions, reading: { options: {}, roles: {}, checksum } });
const UPLOAD = {
  id: "upload-1",
  name: "table.csv",
  companion: false,
  content: new Blob(["a,b"]),
  readings: [
    createStoredReading({}, "a"),
    createStoredReading({ skip: 2 }, "b"),
    createStoredReading({ skip: 3 }, "c"),
  ],
};
const getReaderOption = (view) => parseView(view).state.dataOptions.reader;

test("a project holds the readings of its view and its lesson steps, and no other", async () => {
  const lesson = validateLesson({ steps: [{ view: "data=upload-1&data.skip=3" }] });
  const archive = await packProject(createProject([UPLOAD], "data=upload-1", [lesson], null));
  const { view, files } = await unpackProject(archive, "test");
  assert.equal(view, "data=upload-1");
  assert.deepEqual(files[0].readings, [UPLOAD.readings[0], UPLOAD.readings[2]]);
});

test("createDataSource selects the reading of the state's options, which a link holds as strings", () => {
  const getChecksum = (view) => createDataSource(parseView(view).state, [UPLOAD]).reading?.checksum;
  assert.equal(getChecksum("data=upload-1&data.skip=2"), "b");
  assert.equal(getChecksum("data=upload-1&data.skip=4"), undefined);
});

test("an upload keeps its first reading under each set of options", () => {
  const { uploads } = createStore({ builtInLessons: [], tabId: "tab" });
  uploads.add([{ ...UPLOAD, readings: UPLOAD.readings.slice(0, 1) }]);
  uploads.addReading("upload-1", createStoredReading({}, "later"));
  uploads.add([UPLOAD]);
  assert.deepEqual(uploads.all.value, [UPLOAD]);
});

test("validateProject rejects a malformed reading", () => {
  const files = [{ ...UPLOAD, readings: [{ dataOptions: {}, reading: { options: {} } }] }];
  assert.throws(() => validateProject({ view: "", lessons: [], files }), /valid readings/);
});

test("a version 1 project selects the first reader in each view of an upload, and in no other", async () => {
  const { view, lessons } = await unpackProject(new Blob([readFixture("373b541/lesson.eigenlens")]), "test");
  assert.deepEqual([view, ...getLessonViews(lessons[0])].map(getReaderOption), ["1", "1", undefined]);
});

test("version 2 storage stays kept, and is upgraded once", () => {
  const entries = new Map(JSON.parse(readFixture("247f8d1/storage.json")).entries);
  const [viewRecord, lessonRecord] = listPlainRecords(entries);
  assert.ok(isKept(entries, viewRecord.files[0].id));
  assert.deepEqual([viewRecord.view, ...getLessonViews(lessonRecord.lessons[0])].map(getReaderOption), ["1", "1"]);
  assert.equal(findKeptLesson(entries, JSON.stringify(lessonRecord.lessons[0])).key, lessonRecord.key);
  setPlainRecord(entries, viewRecord.key, viewRecord, viewRecord.at);
  assert.equal(listPlainRecords(entries)[0].view, viewRecord.view);
});
