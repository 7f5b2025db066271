// Test data and actions for the tests of autosave.
import { generateLines } from "../../support/csv.js";
import { clickButton, openLessonEditor, uploadFile } from "./actions.js";
import { waitUntilIdle } from "./harness.js";
import { dumpStorage, waitForStorage } from "./storage.js";

const formatRow = (row) => `patient${row},${4000 + row * row}.25,${(row * 7) % 5}.5,${row < 2 ? "wardA" : "wardB"}`;
export const PATIENTS_CSV = `name,serum,dosage,clinic\n${generateLines(8, formatRow)}`;

/** Substrings of the file name, the table and the lesson title that encrypted storage must not reveal. */
export const SECRETS = ["secret", "patient", "serum", "clinic", "4001.25", "Confidential"];

export const KEEP_UPLOAD_LABEL = "Keep after this tab closes";

export const waitForSidebarText = (page, text) => page.locator("#sidebar p:visible", { hasText: text }).waitFor();

/** Waits longer than the debounce of a view's save, for tests that something is not written. */
export const waitForDebounce = (page) => page.waitForTimeout(700);

export const listUploads = (page) => page.locator("optgroup[label^='Your'] option").allTextContents();

export const listLessons = (page) => page.locator("#lessons > button:not(.new)").allTextContents();

export async function uploadAndSave(page, name = "secret.csv") {
  await uploadFile(page, name, PATIENTS_CSV);
  await waitForSidebarText(page, "A reload restores it");
}

/** Creates a lesson with the current view as its step, and waits until it is stored. */
export async function createLesson(page, title) {
  const countLessons = (entries) => entries.filter(([, { kind }]) => kind === "lesson").length;
  const previousCount = countLessons(await dumpStorage(page));
  await openLessonEditor(page);
  await page.getByLabel("Lesson title").fill(title);
  await clickButton(page, "Add this view as a step");
  await waitForStorage(page, (entries) => countLessons(entries) > previousCount);
}

export async function keepUpload(page) {
  await page.getByLabel(KEEP_UPLOAD_LABEL).click();
  await waitForSidebarText(page, "unencrypted copy");
}

/** Accepts the offer to restore stored work, and waits for the data set `dataName`. */
export async function acceptRestoreOffer(page, dataName) {
  await clickButton(page, "Restore");
  await page.locator(".summary", { hasText: dataName }).waitFor();
  await waitUntilIdle(page);
}
