// Tracks which uploads the worker has read, and under which read options.
import { batch } from "@preact/signals-core";
import { copyToMemory } from "../lib/blobs.js";
import { createDataSource } from "../model/fit-request.js";
import { addReading, migrateState } from "../model/migration.js";
import { getUploadIds, isUploadId } from "../model/state.js";
import { DEFAULT_VIEWPORT } from "../model/viewport.js";

/**
 * @typedef {import("../model/migration.js").Reading} Reading
 * @typedef {import("../model/state.js").State} State
 * @typedef {ReturnType<typeof createUploadTracker>} UploadTracker
 */

/** @param {import("../store/index.js").Store} store */
export function createUploadTracker(store) {
  const { uploads } = store;
  /** The uploads that have been read at least once. A later failure does not remove them. @type {Set<string>} */
  const acceptedIds = new Set();
  /** By upload id, most recent first. @type {Map<string, Reading[]>} */
  const readingsById = new Map();

  /** @param {string} id */
  const getReadings = (id) => readingsById.get(id) ?? [];

  /** True for a file that the user has picked, until its first result. @param {string} id */
  const isNewFile = (id) => !acceptedIds.has(id) && uploads.find(id)?.content instanceof File;

  /** @param {Reading} reading */
  function recordReading(reading) {
    const { dataId } = reading.state;
    if (isUploadId(dataId)) readingsById.set(dataId, addReading(getReadings(dataId), reading));
  }

  /** The file on disk may later be changed or deleted. @param {string} id */
  async function copyUploadToMemory(id) {
    const content = uploads.find(id)?.content;
    if (content instanceof File) uploads.replaceContent(id, await copyToMemory(content).catch(() => content));
  }

  return {
    /** @param {import("../model/fit-result.js").FitResult} result */
    recordResult({ state, table, snapshot: { scene } }) {
      // An iterative fit gets no alignment, so that it plays again.
      const alignment = scene && !scene.progress ? scene.alignment : [];
      const resolvedOptions = table.reading?.options ?? {};
      recordReading({ state, profile: table.profile, resolvedOptions, rowNames: table.summary.rowNames, alignment });
      if (table.reading) uploads.addReading(state.dataId, { dataOptions: state.dataOptions, reading: table.reading });
      for (const id of getUploadIds(state)) {
        if (!acceptedIds.has(id)) copyUploadToMemory(id);
        acceptedIds.add(id);
      }
    },
    isNewFile,
    /**
     * Removes the newly picked files of `failedState`. One from storage or a project stays, since it may have no
     * other copy.
     * @param {State} failedState
     */
    discardRejectedFiles(failedState) {
      for (const id of getUploadIds(failedState).filter(isNewFile)) uploads.remove(id);
    },
    /** @param {State} state With changed read options. @returns {import("../lib/fit-types.js").InspectionRequest} */
    createInspectionRequest: (state) => ({
      source: createDataSource(state, uploads.all.peek()),
      profiles: getReadings(state.dataId).map(({ profile }) => profile),
    }),
    /**
     * Migrates `state` to the inspected table.
     * @param {State} state
     * @param {import("../lib/fit-types.js").Inspection} inspection
     */
    applyInspection(state, inspection) {
      const params = store.result.peek()?.snapshot.params ?? [];
      const columnParams = params.filter((param) => param.private && param.control.kind !== "rows");
      const columnOptionNames = columnParams.map(({ name }) => name);
      const migration = migrateState(state, getReadings(state.dataId), inspection, columnOptionNames);
      const { profile, resolvedOptions, rowNames } = inspection;
      recordReading({ state: migration.state, profile, resolvedOptions, rowNames });
      const viewport = { ...DEFAULT_VIEWPORT, alignment: migration.alignment ?? [] };
      batch(() => {
        if (migration.relation !== "same") store.selection.clear();
        if (migration.relation === "revisited") store.restoreView({ state: migration.state, viewport });
        else store.updateState(migration.state, migration.relation === "same" ? "choice" : "data");
        store.errors.append(migration.message);
      });
    },
  };
}
