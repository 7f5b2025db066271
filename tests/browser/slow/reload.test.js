// The other tests of autosave are in slow/.
import assert from "node:assert/strict";
import { addCompanionFile, clickButton, reloadPage } from "../support/actions.js";
import { createMultiTabTest } from "../support/harness.js";
import { createLesson, listLessons, SECRETS, uploadAndSave } from "../support/persistence.js";
import { getAlert } from "../support/queries.js";
import { countStoredFiles, dumpStorage, findPlaintext } from "../support/storage.js";
import { captureView } from "../support/view-snapshot.js";

const multiTabTest = createMultiTabTest();

multiTabTest("a reload restores an upload that no other page can read", async (openTab) => {
  const page = await openTab();
  await uploadAndSave(page);
  await addCompanionFile(page, "Project new rows", "secret-new.csv", "serum,dosage\n4010,1\n4020,3");
  await clickButton(page, "wardA", "#legend");
  await clickButton(page, "Exclude");
  await createLesson(page, "Confidential");
  await clickButton(page, "Play", ".editor");
  const expected = await captureView(page);
  assert.equal(countStoredFiles(await dumpStorage(page)), 2);

  const otherPage = await openTab();
  assert.deepEqual(findPlaintext(await dumpStorage(otherPage), SECRETS), []);
  assert.equal(await otherPage.locator(".offer").count(), 0);
  assert.equal(await page.evaluate(() => localStorage.length + sessionStorage.length + document.cookie.length), 0);
  await reloadPage(page);
  assert.deepEqual(await captureView(page), expected);
  assert.equal(await getAlert(page), "");
  assert.deepEqual(await listLessons(page), ["Confidential"]);
});
