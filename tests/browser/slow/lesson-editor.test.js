import assert from "node:assert/strict";
import { clickButton, openLessonEditor, reloadPage, selectOption, setNumber, uploadFile } from "../support/actions.js";
import { assertScreenshot } from "../support/assertions.js";
import { createPageTest, waitUntilIdle, withNewPage } from "../support/harness.js";
import { copyLessonLink, countUserLessons, navigateBack } from "../support/lesson-actions.js";
import { captureScreenshot, getHash, waitForAlert } from "../support/queries.js";

const pageTest = createPageTest();

pageTest(
  "a user's lesson round-trips through a link, with its markup escaped",
  "#data=rings&method=kpca",
  async (page) => {
    const notes = "<img src=x onerror=alert(1)> Gamma is [[param.gamma]].";
    await openLessonEditor(page);
    await setNumber(page, "Gamma", 4);
    await clickButton(page, "Add this view as a step");
    await page.getByLabel("Notes").fill(notes);
    await page.getByLabel("Formula, in TeX").fill(String.raw`\href{javascript:alert(1)}{x}`);
    await selectOption(page, "Data set", "wine");
    await clickButton(page, "Add this view as a step");
    await clickButton(page, "Earlier");
    await clickButton(page, "Play", ".editor");
    const screenshot = await captureScreenshot(page, "#projection");
    await withNewPage(page, getHash(page), async (otherPage) => {
      await assertScreenshot(otherPage, "#projection", screenshot);
      await clickButton(otherPage, "Next");
      assert.equal(await otherPage.locator(".words").innerText(), notes.replace("[[param.gamma]]", "4"));
      assert.equal(await otherPage.locator(".lesson :is(img, [href])").count(), 0);
      assert.ok(await otherPage.getByRole("slider", { name: "Gamma slider" }).isVisible());
    });
  },
);

pageTest("a lesson's link omits all content of an upload, and the page reports that", "", async (page) => {
  const assertUploadMissing = async (otherPage) => assert.match(await waitForAlert(otherPage), /a file of your own/);
  await uploadFile(page, "private.csv", "dose,weight,secret\n1,2,a\n2,1,b\n3,5,a\n4,3,b\n5,7,a\n6,4,b");
  await selectOption(page, "Method", "cca");
  await page.getByRole("group", { name: "Block X" }).getByLabel("weight").check();
  await selectOption(page, "Colour", "dose");
  await openLessonEditor(page);
  await clickButton(page, "Add this view as a step");
  assert.match(await page.locator(".editor").innerText(), /A link never holds it/);
  await clickButton(page, "Play", ".editor");
  assert.doesNotMatch(getHash(page), /dose|weight|secret|private|text=/);
  await clickButton(page, "Edit");
  const copiedHash = await copyLessonLink(page);
  assert.doesNotMatch(copiedHash, /dose|weight|secret|private/);
  await withNewPage(page, copiedHash, async (otherPage) => {
    assert.equal(await otherPage.locator(".lesson h2").textContent(), "My lesson");
    assert.ok(await otherPage.locator("#file-request").isVisible());
  });
  await clickButton(page, "Play", ".editor");
  await withNewPage(page, getHash(page), assertUploadMissing);
});

pageTest("multi-line text pasted into a step's notes is not opened as a table", "", async (page) => {
  await openLessonEditor(page);
  await clickButton(page, "Add this view as a step");
  const notesInput = page.getByRole("textbox", { name: "Notes" });
  await notesInput.fill("First line\nSecond line");
  for (const key of ["a", "c", "v", "v"]) await notesInput.press(`Control+${key}`);
  await waitUntilIdle(page);
  assert.equal(await notesInput.inputValue(), "First line\nSecond line".repeat(2));
  assert.equal(await page.locator(".summary strong").innerText(), "Iris");
});

pageTest("the editor previews a formula, or its error", "", async (page) => {
  await openLessonEditor(page);
  await clickButton(page, "Add this view as a step");
  assert.equal(await page.locator(".editor .formula").count(), 0);
  await page.getByLabel("Formula, in TeX").fill(String.raw`\frac{a}{b}`);
  assert.equal(await page.locator(".editor .formula mfrac").textContent(), "ab");
  await page.getByLabel("Formula, in TeX").fill(String.raw`\frac{a`);
  assert.ok(await page.locator(".editor .formula .temml-error").isVisible());
});

pageTest("Play, Edit and Back return to the edited lesson, and add none", "", async (page) => {
  const editNotes = async (notes) => {
    await clickButton(page, "Edit");
    await page.getByLabel("Notes").fill(notes);
  };
  await openLessonEditor(page);
  await clickButton(page, "Add this view as a step");
  await clickButton(page, "Play", ".editor");
  await editNotes("Second");
  await clickButton(page, "Play", ".editor");
  await editNotes("Third");
  await clickButton(page, "Undo", ".editor");
  await page.getByLabel("Notes").fill("Fourth");
  for (const backCount of [1, 2]) {
    for (let count = 0; count < backCount; count++) await navigateBack(page);
    assert.equal(await page.locator(".words").innerText(), "Fourth");
    assert.equal(await countUserLessons(page), 1);
  }
  await reloadPage(page);
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("popstate", () => resolve());
        history.go(2);
      }),
  );
  await waitUntilIdle(page);
  assert.equal(await countUserLessons(page), 1);
});

pageTest("Edit copies a built-in lesson once, with the first change", "#lesson=cur", async (page) => {
  await clickButton(page, "Edit");
  await navigateBack(page);
  assert.equal(await countUserLessons(page), 0);
  await clickButton(page, "Edit");
  await page.getByLabel("Notes").fill("Mine");
  await navigateBack(page);
  await clickButton(page, "Edit");
  assert.equal(await page.getByLabel("Notes").inputValue(), "Mine");
  assert.equal(await countUserLessons(page), 1);
});
