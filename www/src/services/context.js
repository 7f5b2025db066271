// The type of what main.js passes to the components.

/**
 * @typedef {object} Services
 * @property {import("../worker/protocol.js").CallWorker} callWorker
 * @property {import("./import-view.js").ImportService} importView
 * @property {import("./lesson-files.js").LessonFiles} lessonFiles
 * @property {ReturnType<typeof import("./file-input.js").startFileInput>["openFiles"]} openFiles
 * @property {ReturnType<typeof import("./persistence/index.js").createPersistence>} persistence
 * @property {import("./playback.js").PlaybackService} playback
 * @property {ReturnType<typeof import("./project-files.js").createProjectFiles>} projects
 *
 * @typedef {{ store: import("../store/index.js").Store, services: Services }} Context
 */

export {};
