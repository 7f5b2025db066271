// What a reload or another tab restores.
import assert from "node:assert/strict";
import { clickButton, navigateToHash, reloadPage, selectOption } from "../support/actions.js";
import { createMultiTabTest, waitUntilIdle } from "../support/harness.js";
import {
  acceptRestoreOffer,
  createLesson,
  KEEP_UPLOAD_LABEL,
  keepUpload,
  listLessons,
  listUploads,
  SECRETS,
  uploadAndSave,
  waitForDebounce,
  waitForSidebarText,
} from "../support/persistence.js";
import { getHash, getSummary } from "../support/queries.js";
import { findPlaintext, waitForStorage } from "../support/storage.js";
import { captureView } from "../support/view-snapshot.js";

const multiTabTest = createMultiTabTest();

multiTabTest(
  "a reload restores uploads from every history entry, including a manually entered URL",
  async (openTab) => {
    const page = await openTab();
    await uploadAndSave(page);
    await clickButton(page, "wardA", "#legend");
    await clickButton(page, "Exclude");
    const uploadHash = getHash(page);
    await waitForDebounce(page);
    for (const navigate of [
      () => page.goBack(),
      () => navigateToHash(page, "#data=wine"),
      () => navigateToHash(page, "#lesson=nothing"),
    ]) {
      await navigate();
      await reloadPage(page);
      assert.deepEqual(await listUploads(page), ["secret.csv"]);
    }
    await selectOption(page, "Data set", { label: "secret.csv" });
    assert.match(await getSummary(page), /^secret.csv.*Excluded 2 rows/);
    await navigateToHash(page, uploadHash.replace("method=pca", "method=mds"));
    await reloadPage(page);
    assert.match(await getSummary(page), /^secret.csv.*Excluded 2 rows/);
    await page.goto("about:blank");
    await page.goBack();
    await waitUntilIdle(page);
    assert.match(await getSummary(page), /^secret.csv.*Excluded 2 rows/);
  },
);

multiTabTest(
  "a kept upload is offered in another tab, and is encrypted again when Keep is unchecked",
  async (openTab) => {
    const page = await openTab();
    await uploadAndSave(page);
    await createLesson(page, "Confidential");
    await waitForSidebarText(page, "Closing this tab loses this lesson");
    await keepUpload(page);
    await selectOption(page, "Colour", "serum");
    const expected = await captureView(page);
    await waitForStorage(page, (entries) => findPlaintext(entries, ["colour=serum"]).length > 0);
    await page.close();

    const nextPage = await openTab();
    assert.match(await nextPage.locator(".offer").innerText(), /secret.csv and “Confidential”/);
    await acceptRestoreOffer(nextPage, "secret.csv");
    assert.deepEqual(await captureView(nextPage), expected);
    await nextPage.getByLabel(KEEP_UPLOAD_LABEL).click();
    await waitForStorage(nextPage, (entries) => findPlaintext(entries, SECRETS).length === 0);
    await reloadPage(nextPage);
    assert.deepEqual(await captureView(nextPage), expected);
    assert.deepEqual(await listLessons(nextPage), ["Confidential"]);
  },
);

multiTabTest("a lesson on built-in data persists across Play, reloads, Restore and closed tabs", async (openTab) => {
  const page = await openTab("#data=wine");
  await createLesson(page, "Wines");
  await clickButton(page, "Play", ".editor");
  await reloadPage(page);
  await page.close();
  for (let visit = 0; visit < 2; visit++) {
    const nextPage = await openTab();
    await acceptRestoreOffer(nextPage, "Wine");
    await reloadPage(nextPage);
    assert.deepEqual(await listLessons(nextPage), ["Wines"]);
    await waitForDebounce(nextPage);
    await nextPage.close();
  }
  const lastPage = await openTab();
  await acceptRestoreOffer(lastPage, "Wine");
  await clickButton(lastPage, "Edit");
  lastPage.once("dialog", (dialog) => dialog.accept());
  await clickButton(lastPage, "Delete");
  await waitForStorage(lastPage, (entries) => findPlaintext(entries, ["Wines"]).length === 0);
});
