// A lesson on uploads, as its reader gets it through a link.
import assert from "node:assert/strict";
import {
  addCompanionFile,
  clickButton,
  createFilePayload,
  excludeRowsByName,
  navigateToHash,
  openLessonEditor,
  reloadPage,
  selectOption,
  setNumber,
  uploadFile,
} from "../support/actions.js";
import { createPageTest, waitUntilIdle, withNewPage } from "../support/harness.js";
import { copyLessonLink, countUserLessons, createLessonHash, navigateBack } from "../support/lesson-actions.js";
import { getAlert, getHash, getSummary } from "../support/queries.js";

const pageTest = createPageTest();

const ROWS = Array.from({ length: 12 }, (_, row) => [
  `patient${row}`,
  row + 0.5,
  ((row * 7) % 12) + 0.25,
  ((row * 5) % 12) * 1.5,
  row % 2 ? "alpha" : "beta",
]);
const TABLE = ["name,dose,weight,pulse,secret", ...ROWS].join("\n");
const OTHER_TABLE = TABLE.replace("0.5", "9.5");
const METADATA = ["name,ward", ...ROWS.map(([name], row) => `${name},${row < 6 ? "north" : "south"}`)].join("\n");

const getText = (page) => page.locator(".words").innerText();
const readStep = async (page) => ({ text: await getText(page), summary: await getSummary(page) });

async function supplyFile(page, name, content, label = "Open the file") {
  await page.getByLabel(label).setInputFiles(createFilePayload(name, content));
  await waitUntilIdle(page);
}

async function assertAsksForFile(page) {
  assert.ok(await page.getByRole("heading", { name: "This step needs its data" }).isVisible());
  assert.equal(await page.locator("#workspace").isVisible(), false);
  assert.doesNotMatch(await getText(page), /\d/);
}

async function addStep(page, notes) {
  await clickButton(page, "Add this view as a step");
  await page.getByLabel("Notes").fill(notes);
}

pageTest("a linked lesson asks for its files, refuses others, and then shows what its author saw", "", async (page) => {
  await uploadFile(page, "private.csv", TABLE);
  await openLessonEditor(page);
  await excludeRowsByName(page, "patient3");
  await selectOption(page, "Colour", "dose");
  await clickButton(page, "Standard");
  await addStep(page, "The first holds [[scree.first%]].");
  await addCompanionFile(page, "Add metadata", "wards.csv", METADATA);
  await selectOption(page, "Colour", "ward");
  await selectOption(page, "Method", "kpca");
  await setNumber(page, "Gamma", 0.7);
  await addStep(page, "At gamma [[param.gamma]], it holds [[scree.first%]].");
  const hash = await copyLessonLink(page);
  assert.doesNotMatch(hash, /dose|weight|secret|private|patient|wards|exclude%3D/);
  await clickButton(page, "Play", ".editor");
  const expectedSteps = [await readStep(page)];
  await clickButton(page, "Next");
  expectedSteps.push(await readStep(page));
  assert.match(expectedSteps[1].summary, /coloured by ward/);

  await withNewPage(page, hash, async (readerPage) => {
    await assertAsksForFile(readerPage);
    await reloadPage(readerPage);
    await supplyFile(readerPage, "private.csv", OTHER_TABLE);
    assert.match(await getAlert(readerPage), /not made with private.csv/);
    await assertAsksForFile(readerPage);
    await supplyFile(readerPage, "private.csv", TABLE);
    assert.deepEqual(await readStep(readerPage), expectedSteps[0]);
    assert.equal(await getAlert(readerPage), "");
    await clickButton(readerPage, "Next");
    await assertAsksForFile(readerPage);
    await supplyFile(readerPage, "wards.csv", METADATA);
    assert.deepEqual(await readStep(readerPage), expectedSteps[1]);
    assert.doesNotMatch(getHash(readerPage), /dose|ward|text=/);
    // The first of these entries was written while its step was still asking for the metadata.
    for (const expectedStep of expectedSteps.toReversed()) {
      await navigateBack(readerPage);
      assert.deepEqual(await readStep(readerPage), expectedStep);
    }
    await reloadPage(readerPage);
    assert.deepEqual(await readStep(readerPage), expectedSteps[0]);
    assert.equal(await countUserLessons(readerPage), 1);
  });

  await navigateToHash(page, hash);
  assert.deepEqual(await readStep(page), expectedSteps[0]);
  assert.equal(await countUserLessons(page), 1);
});

pageTest("a link with damaged ciphertext opens without the author's settings, and says so", "", async (page) => {
  await uploadFile(page, "private.csv", TABLE);
  await openLessonEditor(page);
  await addStep(page, "The first holds [[scree.first%]].");
  const hash = (await copyLessonLink(page)).replace("ciphertext%22%3A%22", "$&AAAA");
  await withNewPage(page, hash, async (readerPage) => {
    await supplyFile(readerPage, "private.csv", TABLE);
    assert.match(await getAlert(readerPage), /settings in this link are damaged/);
    assert.match(await getText(readerPage), /\d %/);
  });
});

pageTest(
  "a link without fingerprints asks for its file once, names it, and accepts another",
  createLessonHash([
    { view: "data=upload-1&method=pca", text: "The first holds [[scree.first%]]." },
    { view: "data=upload-1&method=lda", text: "It scores [[along-lda.criterion]]." },
  ]),
  async (page) => {
    const getNote = () => page.locator(".step-note").innerText();
    await assertAsksForFile(page);
    await supplyFile(page, "numbers.csv", "a,b\n1.5,2.5\n2.5,1.5\n3.5,5.5\n4.5,3.5");
    assert.match(await getNote(), /These numbers are from numbers.csv/);
    await clickButton(page, "Next");
    assert.match(await getNote(), /fails on numbers.csv/);
    await supplyFile(page, "doses.csv", TABLE, "Open another file");
    assert.match(await getText(page), /^It scores \d/);
    await clickButton(page, "Back");
    assert.match(await getSummary(page), /^doses.csv 12 rows/);
    assert.equal(await countUserLessons(page), 1);
  },
);

pageTest("a step quotes no number of another data set", "#lesson=components&step=4", async (page) => {
  await clickButton(page, "All controls");
  await selectOption(page, "Data set", "iris");
  assert.match(await getText(page), /PC1 holds … of/);
  assert.match(await page.locator(".step-note").innerText(), /about other data/);
  await clickButton(page, "Reset");
  assert.match(await getText(page), /PC1 holds 99.8 % of/);
});
