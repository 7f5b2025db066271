// The controls, layout and exports of the Worked example tab. worked-example-numbers.test.js checks its numbers.
import assert from "node:assert/strict";
import { validateLesson } from "../../../www/src/model/lesson.js";
import { formatLessonLink } from "../../../www/src/model/lesson-link.js";
import { start, Table } from "../../package/harness.js";
import { clickButton, clickTab, navigateToHash, seekToStep } from "../support/actions.js";
import { createPageTest, REDUCED_MOTION, require, waitUntilIdle } from "../support/harness.js";
import { getCaption, getFitError, waitForHash } from "../support/queries.js";

const pageTest = createPageTest();

const SECTION = "section=Worked+example";
const LECTERN = { ...REDUCED_MOTION, viewport: { width: 1366, height: 657 } };

const getEntries = (page, stepId, name) =>
  page.locator(`[data-id="worked-${stepId}"] [data-name="${name}"] :is(tbody td, data)`).allTextContents();

async function typeDraws(page, containerSelector, text) {
  const input = page.locator(containerSelector).getByRole("textbox", { name: "Drawn columns" });
  await input.fill(text);
  await input.press("Enter");
  await waitUntilIdle(page);
}

pageTest(
  "PCA's tabs take two rows on a lectern, and the steps get half the width",
  "#data=iris",
  async (page) => {
    const tops = await page.locator(".tab-bar [role=tab]").evaluateAll((tabs) => tabs.map((tab) => tab.offsetTop));
    assert.equal(tops.length, 10);
    assert.equal(new Set(tops).size, 2);
    await clickTab(page, "Worked example");
    const { width } = await page.locator("#diagnostics").boundingBox();
    assert.ok(width > 500, `the dock is ${width} px wide`);
    const overflows = await page
      .locator(".worked-step")
      .evaluateAll((steps) => steps.map((step) => step.scrollWidth - step.clientWidth));
    assert.deepEqual(new Set(overflows), new Set([0]));
  },
  LECTERN,
);

pageTest(
  "the divisor switch changes the covariance, but not the scores",
  `#data=ratings&scaling=none&${SECTION}`,
  async (page) => {
    const readSteps = () => Promise.all([getEntries(page, "covariance", "C"), getEntries(page, "scores", "Y")]);
    const [sampleCovariance, scores] = await readSteps();
    const [rowCount] = await getEntries(page, "means", "n");
    await clickButton(page, "n", '[data-id="worked-covariance"]');
    await waitForHash(page, /divisor=n(&|$)/);
    const [populationCovariance, nextScores] = await readSteps();
    assert.ok(Math.abs(populationCovariance[0] / sampleCovariance[0] - (rowCount - 1) / rowCount) < 1e-3);
    assert.deepEqual(nextScores, scores);
  },
);

pageTest(
  "typed draws are fitted, and an invalid one can be corrected",
  `#data=ratings&method=cur&${SECTION}`,
  async (page) => {
    const rowScales = await getEntries(page, "draws", "b");
    await typeDraws(page, "#diagnostics", "4, 2 4");
    assert.deepEqual(await getEntries(page, "draws", "c"), ["3"]);
    assert.deepEqual(await getEntries(page, "draws", "b"), rowScales);
    await typeDraws(page, "#diagnostics", "9");
    assert.match(await getFitError(page), /Drawn columns.*from 1 to 6.*9/);
    await typeDraws(page, "#sidebar", "1, 1, 5");
    await clickTab(page, "Draw");
    assert.match(await page.locator('[data-id="drawn"]').innerText(), /×2/);
  },
);

pageTest(
  "a step's new weights are the next step's input",
  `#data=cloud&method=oja&${SECTION}`,
  async (page) => {
    await seekToStep(page, 0);
    assert.match(await getCaption(page, "worked-input"), /still to come/);
    await seekToStep(page, 3);
    const weights = await getEntries(page, "weights", "wNew");
    await seekToStep(page, 4);
    assert.match(await getCaption(page, "worked-input"), /step 4\./);
    assert.deepEqual(await getEntries(page, "input", "w"), weights);
  },
  REDUCED_MOTION,
);

pageTest(
  "every step copies as LaTeX that parses",
  "",
  async (page) => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    const methods = ["pca", "svd", "cur", "kpca", "lda", "mds", "cca", "lle", "gha", "rayleigh", "linear-autoencoder"];
    for (const method of methods) {
      await navigateToHash(page, `#data=wine&method=${method}&${SECTION}`);
      const buttons = await page.getByRole("button", { name: "Copy LaTeX" }).all();
      assert.ok(buttons.length >= 4, method);
      assert.equal(await page.locator(".temml-error").count(), 0, method);
      for (const button of buttons) {
        await button.dispatchEvent("click");
        const latex = await page.evaluate(() => navigator.clipboard.readText());
        assert.match(require("temml").renderToString(latex, { displayMode: true, throwOnError: true }), /<mtable/);
      }
    }
  },
  REDUCED_MOTION,
);

pageTest("a lesson shows one step, and quotes the package's number", "", async (page) => {
  const step = { view: "data=iris", text: "[[worked-covariance.C_1_2]]", panels: ["projection", "worked-covariance"] };
  await navigateToHash(
    page,
    formatLessonLink({ lesson: validateLesson({ title: "By hand", steps: [step] }), stepIndex: 0 }),
  );
  assert.deepEqual(await page.locator(".cards .card h3").allTextContents(), ["Covariance matrix"]);
  const expected = start(Table.builtIn("iris"), "pca").diagnostic("worked-covariance").numbers.C_1_2;
  assert.equal(Number(await page.locator(".lesson data").getAttribute("value")), expected);
});

pageTest("figure export offers no step", `#data=iris&${SECTION}`, async (page) => {
  await clickButton(page, "Export");
  const titles = await page.getByRole("combobox", { name: "Plot" }).locator("option").allTextContents();
  assert.deepEqual(titles, ["Projection", "Input space"]);
});
