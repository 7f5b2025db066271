// What other pages and viewers can read of the stored work, and how it is deleted.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { clickButton, navigateToHash, reloadPage, selectOption, uploadFile } from "../support/actions.js";
import { createMultiTabTest, PAGE_PATH, waitUntilIdle } from "../support/harness.js";
import {
  createLesson,
  KEEP_UPLOAD_LABEL,
  keepUpload,
  listUploads,
  SECRETS,
  uploadAndSave,
  waitForDebounce,
  waitForSidebarText,
} from "../support/persistence.js";
import { getAlert } from "../support/queries.js";
import { dumpStorage, findPlaintext, waitForStorage } from "../support/storage.js";

const multiTabTest = createMultiTabTest();

multiTabTest(
  "a step on an upload is encrypted, and the lesson's previous version remains in plaintext",
  async (openTab) => {
    const page = await openTab();
    await createLesson(page, "Flowers");
    await uploadAndSave(page);
    await selectOption(page, "Colour", "serum");
    await clickButton(page, "Add this view as a step");
    await page.getByLabel("Notes").fill("Confidential");
    await waitForDebounce(page);
    assert.deepEqual(findPlaintext(await dumpStorage(page), [...SECRETS, "Flowers"]), ["Flowers"]);
    await page.getByLabel("Keep the lesson and its data").click();
    await waitForSidebarText(page, "unencrypted copy");
    const lessons = (await dumpStorage(page)).flatMap(([, value]) => value.lessons ?? []);
    assert.deepEqual(
      lessons.map(({ steps }) => steps.map(({ text }) => text)),
      [["", "Confidential"]],
    );
  },
);

multiTabTest(
  "the next page of the same site in the same tab reads neither the key nor a lesson",
  async (_, context) => {
    const server = createServer((request, response) => {
      response.setHeader("Content-Type", "text/html");
      response.end(request.url === "/eigenlens/" ? readFileSync(PAGE_PATH) : "<title>Sibling</title>");
    });
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    const page = await context.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/eigenlens/`);
    await waitUntilIdle(page);
    await uploadAndSave(page);
    await createLesson(page, "Confidential");
    await clickButton(page, "Play", ".editor");
    await page.goto(new URL("/sibling/", page.url()).href);
    const readableState = await page.evaluate(() => [
      history.state,
      document.referrer,
      { ...sessionStorage },
      navigation.entries().map((entry) => [entry.url, entry.getState()]),
    ]);
    assert.doesNotMatch(JSON.stringify(readableState), /Confidential|secret|key/);
    assert.deepEqual(findPlaintext(await dumpStorage(page), SECRETS), []);
    await page.goBack({ waitUntil: "commit" });
    await page.locator(".summary", { hasText: "secret.csv" }).waitFor();
    assert.equal(await page.locator(".lesson h2").textContent(), "Confidential");
    server.close();
  },
);

multiTabTest("Present mode shows no name of an earlier file", async (openTab) => {
  const page = await openTab();
  await uploadAndSave(page, "earlier-visit.csv");
  await keepUpload(page);
  const nextPage = await openTab();
  await uploadAndSave(nextPage, "earlier-upload.csv");
  await uploadAndSave(nextPage, "current.csv");
  await uploadFile(nextPage, "earlier-failure.csv", "");
  const getEarlierNames = async () => (await nextPage.locator("body").innerText()).match(/earlier-\w+/g) ?? [];
  assert.equal(new Set(await getEarlierNames()).size, 3);
  await clickButton(nextPage, "Present");
  assert.deepEqual(await getEarlierNames(), []);
  await navigateToHash(nextPage, "#data=wine");
  assert.deepEqual(await listUploads(nextPage), ["current.csv"]);
  await nextPage.keyboard.press("Escape");
  await nextPage.locator(".offer").waitFor();
  assert.equal((await listUploads(nextPage)).length, 2);
});

for (const receivesMessages of [true, false]) {
  multiTabTest(
    `Forget takes effect in another tab that ${receivesMessages ? "receives" : "misses"} its broadcast`,
    async (openTab, context) => {
      if (!receivesMessages) await context.addInitScript(() => (BroadcastChannel.prototype.postMessage = () => {}));
      const page = await openTab();
      await uploadAndSave(page);
      await keepUpload(page);
      await createLesson(page, "Confidential");
      const otherPage = await openTab();
      await clickButton(otherPage, "Forget");
      await waitForStorage(otherPage, (entries) => entries.length === 0);
      if (receivesMessages) await waitForSidebarText(page, "A reload would lose it");
      await selectOption(page, "Method", "lda");
      await waitForSidebarText(page, "A reload would lose it");
      await waitForSidebarText(page, "a reload loses this lesson");
      await selectOption(page, "Colour", "serum");
      await waitForDebounce(page);
      assert.deepEqual(await dumpStorage(page), []);
      assert.equal(await getAlert(page), "");
      assert.equal(await page.getByLabel(KEEP_UPLOAD_LABEL).isChecked(), false);

      await uploadAndSave(page, "later.csv");
      await reloadPage(page);
      assert.deepEqual(await listUploads(page), ["later.csv"]);
      await clickButton(page, "Forget all");
      await selectOption(page, "Method", "pca");
      await waitForDebounce(page);
      assert.deepEqual(await dumpStorage(page), []);
    },
  );
}

multiTabTest(
  "Forget all asks for confirmation before it deletes a lesson that this tab has not opened",
  async (openTab) => {
    await createLesson(await openTab(), "Flowers");
    const page = await openTab();
    await uploadAndSave(page);
    const messages = [];
    page.once("dialog", (dialog) => {
      messages.push(dialog.message());
      dialog.dismiss();
    });
    await clickButton(page, "Forget all");
    assert.match(messages.join(), /“Flowers”/);
    assert.deepEqual(findPlaintext(await dumpStorage(page), ["Flowers"]), ["Flowers"]);
  },
);
