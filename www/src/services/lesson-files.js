// Creates the link of a user's lesson, and connects a linked lesson with the reader's copies of its files.
import { batch, effect, untracked } from "@preact/signals-core";
import { copyToMemory } from "../lib/blobs.js";
import { formatList } from "../lib/format.js";
import { getStep, replaceUploadId } from "../model/lesson.js";
import { formatLessonLink } from "../model/lesson-link.js";
import { parseView } from "../model/link-codec.js";
import {
  computeFingerprint,
  createFileHasher,
  decryptView,
  encryptStep,
  isEncryptionAvailable,
} from "./lesson-encryption.js";

/**
 * @typedef {import("../model/lesson.js").Lesson} Lesson
 * @typedef {import("../model/lesson.js").Step} Step
 * @typedef {ReturnType<typeof startLessonFiles>} LessonFiles
 */

const DAMAGED_MESSAGE = "The author's settings in this link are damaged, so the lesson was opened without them.";

/** @param {Step} step @returns {Step} */
const removeEncryptedView = ({ encryptedView, ...step }) => step;

/** @param {import("../store/index.js").Store} store */
export function startLessonFiles({ lessons, uploads, errors, tasks }) {
  const hashFile = createFileHasher();
  /** @type {Set<Lesson>} */
  const decryptingLessons = new Set();

  /** Keeps the page busy until `promise` settles. @template T @param {Promise<T>} promise */
  function trackTask(promise) {
    tasks.setPending(promise, true);
    return promise.finally(() => tasks.setPending(promise, false));
  }

  /** True if `step` is encrypted, and no file is missing for it. @param {Step} step */
  const isDecryptable = ({ encryptedView }) => encryptedView?.files.every(({ id }) => uploads.find(id)) ?? false;

  /** Replaces `lesson` by a version in which each decryptable step has the author's view. @param {Lesson} lesson */
  async function decryptLesson(lesson) {
    const steps = [...lesson.steps];
    let isDamaged = false;
    for (const [index, step] of lesson.steps.entries()) {
      if (!step.encryptedView || !isDecryptable(step)) continue;
      const stepFiles = step.encryptedView.files.flatMap(({ id }) => uploads.find(id) ?? []);
      const decrypted = await decryptView(step.encryptedView.ciphertext, stepFiles, hashFile).catch(() => null);
      if (decrypted) uploads.add(decrypted.files);
      else isDamaged = true;
      steps[index] = { ...removeEncryptedView(step), view: decrypted?.view ?? step.view };
    }
    decryptingLessons.delete(lesson);
    lessons.replaceUserLesson(lesson, { ...lesson, steps });
    if (isDamaged) errors.show(DAMAGED_MESSAGE);
  }

  /** Adds each of `files` that is one of the author's, under the author's id. @param {Lesson} lesson @param {File[]} files */
  async function addVerifiedFiles(lesson, files) {
    const expectedFiles = lesson.steps.flatMap(({ encryptedView }) => encryptedView?.files ?? []);
    const tableIds = lesson.steps.map(({ view }) => parseView(view).state.dataId);
    const rejectedNames = [];
    for (const file of files) {
      // Unlike a File, a Blob does not open the import view, whose questions the author has answered.
      const content = await copyToMemory(file);
      const fingerprint = await computeFingerprint(content, hashFile);
      // The author may have opened one file several times.
      const ids = new Set(expectedFiles.filter((expected) => expected.fingerprint === fingerprint).map(({ id }) => id));
      if (ids.size === 0) rejectedNames.push(file.name);
      uploads.add(
        [...ids].map((id) => ({ id, name: file.name, content, companion: !tableIds.includes(id), readings: [] })),
      );
    }
    if (rejectedNames.length === 0) return errors.clear();
    errors.show(
      `This lesson was not made with ${formatList(rejectedNames)}, or the file has changed since, even by saving it again. ` +
        "Open the original, or ask the author for the lesson as a file.",
    );
  }

  /**
   * Makes the open lesson use `file` in place of upload `previousId`. It gets an id of its own, since an id must never
   * refer to two different files.
   * @param {string} previousId
   * @param {File} file
   */
  function replaceFile(previousId, file) {
    const position = lessons.position.peek();
    if (!position || !uploads.checkSize(file)) return;
    const { lesson } = position;
    batch(() => {
      const id = uploads.addFile(file, parseView(getStep(position).view).state.dataId !== previousId);
      lessons.markUnverified(id);
      const steps = lesson.steps.map((step) =>
        replaceUploadId(isEncryptionAvailable() ? step : removeEncryptedView(step), previousId, id),
      );
      lessons.replaceUserLesson(lesson, { ...lesson, steps });
    });
  }

  effect(() => {
    const lesson = lessons.position.value?.lesson;
    uploads.all.value;
    if (!lesson?.steps.some(isDecryptable) || decryptingLessons.has(lesson)) return;
    decryptingLessons.add(lesson);
    untracked(() => trackTask(decryptLesson(lesson)));
  });

  return {
    replaceFile,
    /** Returns the address of `lesson`, with the private part of each step encrypted. @param {Lesson} lesson */
    async createLink(lesson) {
      const steps = isEncryptionAvailable()
        ? await trackTask(Promise.all(lesson.steps.map((step) => encryptStep(step, uploads.all.peek(), hashFile))))
        : lesson.steps;
      return new URL(formatLessonLink({ lesson: { ...lesson, steps }, stepIndex: 0 }), location.href).href;
    },
    /** Takes `files` as those that the open step lacks. @param {File[]} files */
    supplyFiles(files) {
      const position = lessons.position.peek();
      if (!position || !files.every(uploads.checkSize)) return;
      if (getStep(position).encryptedView && isEncryptionAvailable())
        trackTask(addVerifiedFiles(position.lesson, files)).catch(({ message }) => errors.show(message));
      else replaceFile(lessons.missingUploadIds.peek()[0], files[0]);
    },
  };
}
