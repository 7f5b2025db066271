// Autosave's eviction of old uploads, and its handling of unavailable, full or corrupted storage.
import assert from "node:assert/strict";
import { clickButton, reloadPage, selectOption, uploadFile } from "../support/actions.js";
import { createMultiTabTest } from "../support/harness.js";
import {
  createLesson,
  KEEP_UPLOAD_LABEL,
  listLessons,
  listUploads,
  PATIENTS_CSV,
  SECRETS,
  uploadAndSave,
  waitForSidebarText,
} from "../support/persistence.js";
import { getAlert, getSummary } from "../support/queries.js";
import { countStoredFiles, dumpStorage, findPlaintext, loadStorage, waitForStorage } from "../support/storage.js";

const multiTabTest = createMultiTabTest();

/** Makes every write of a Blob larger than `window.maxBlobSize` fail as it does when the quota is exceeded. */
function mockQuota() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    if (value.size > window.maxBlobSize) throw new DOMException("The quota is exceeded.", "QuotaExceededError");
    return put.call(this, value, key);
  };
}

function mockInsecureContext() {
  delete Crypto.prototype.subtle;
  delete Navigator.prototype.locks;
}

multiTabTest("an open tab stores its 8 newest uploads, marks the others, and loses no lesson", async (openTab) => {
  const page = await openTab();
  await uploadAndSave(page, "lesson.csv");
  await createLesson(page, "Confidential");
  for (let index = 1; index <= 10; index++) await uploadAndSave(page, `table${index}.csv`);
  assert.equal(countStoredFiles(await dumpStorage(page)), 9);
  await waitForSidebarText(page, "only your 8 most recent files");
  assert.deepEqual(await page.locator("optgroup[label*='a reload loses'] option").allTextContents(), [
    "table1.csv",
    "table2.csv",
  ]);
  await selectOption(page, "Data set", { label: "table1.csv" });
  await waitForSidebarText(page, "A reload restores it");
  await reloadPage(page);
  const expected = ["lesson.csv", ...[4, 5, 6, 7, 8, 9, 10, 1].map((index) => `table${index}.csv`)];
  assert.deepEqual(await listUploads(page), expected);
  assert.deepEqual(await listLessons(page), ["Confidential"]);
});

multiTabTest("ciphertext of closed tabs is pruned, and that of an open tab is not", async (openTab) => {
  const page = await openTab();
  await uploadAndSave(page, "open.csv");
  for (let tabIndex = 0; tabIndex < 2; tabIndex++) {
    const closingPage = await openTab();
    for (let index = 0; index < 5; index++) await uploadAndSave(closingPage, `table${index}.csv`);
    await closingPage.close();
  }
  await waitForStorage(await openTab(), (entries) => countStoredFiles(entries) === 1 + 8);
  const eightDaysMs = 8 * 24 * 3600e3;
  const backdateEntry = ([key, value]) => [key, value.at ? { ...value, at: value.at - eightDaysMs } : value];
  await loadStorage(page, (await dumpStorage(page)).map(backdateEntry));
  await waitForStorage(await openTab(), (entries) => countStoredFiles(entries) === 1);
  await reloadPage(page);
  assert.match(await getSummary(page), /^open.csv/);
});

multiTabTest(
  "an upload is not stored, and the page reports that, when WebCrypto is unavailable",
  async (openTab, context) => {
    await context.addInitScript(mockInsecureContext);
    const page = await openTab();
    await uploadFile(page, "secret.csv", "serum,dosage\n4010,1\n4020,3\n4015,7");
    assert.match(await page.locator(".alert").innerText(), /a reload would lose it/);
    assert.equal(countStoredFiles(await dumpStorage(page)), 0);
    assert.deepEqual(findPlaintext(await dumpStorage(page), SECRETS), []);
  },
);

multiTabTest("a failed save is reported, is not offered as kept, and can be retried", async (openTab, context) => {
  await context.addInitScript(mockQuota);
  const page = await openTab();
  await page.evaluate(() => (window.maxBlobSize = 100));
  await uploadFile(page, "secret.csv", PATIENTS_CSV);
  await waitForSidebarText(page, "A reload would lose it");
  assert.match(await getAlert(page), /could not keep a copy/);
  await page.getByLabel(KEEP_UPLOAD_LABEL).click();
  await page.locator(".alert", { hasText: "after the tab closes" }).waitFor();
  await page.locator(".keep input:not(:checked)").waitFor();
  await createLesson(page, "Confidential");
  const otherPage = await openTab();
  assert.deepEqual(findPlaintext(await dumpStorage(otherPage), SECRETS), []);
  assert.equal(await otherPage.locator(".offer").count(), 0);

  await page.evaluate(() => (window.maxBlobSize = Number.POSITIVE_INFINITY));
  await clickButton(page, "Save a copy for this tab");
  await waitForSidebarText(page, "A reload restores it");
  await reloadPage(page);
  assert.deepEqual(await listUploads(page), ["secret.csv"]);
  assert.deepEqual(await listLessons(page), ["Confidential"]);
});

multiTabTest("modified ciphertext is reported, and the other uploads are restored", async (openTab) => {
  const page = await openTab();
  await uploadAndSave(page, "damaged.csv");
  const [key, { base64 }] = (await dumpStorage(page)).find(([, value]) => value.base64);
  await uploadAndSave(page, "intact.csv");
  await loadStorage(page, [[key, { base64: base64.slice(4) }]]);
  await reloadPage(page);
  assert.deepEqual(await listUploads(page), ["intact.csv"]);
  assert.match(await getAlert(page), /could not be read/);
});
