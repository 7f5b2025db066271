import assert from "node:assert/strict";
import { clickButton, dragPointer, navigateToHash, pressKey } from "../support/actions.js";
import { createPageTest, REDUCED_MOTION, waitUntilIdle } from "../support/harness.js";
import { createLessonHash } from "../support/lesson-actions.js";
import { LESSONS } from "../support/lesson-runner.js";
import { getHash } from "../support/queries.js";

const pageTest = createPageTest();

pageTest("a presentation remote's keys and the Back button step through a lesson in Present mode", "", async (page) => {
  const getStepTitle = () => page.locator(".lesson h3").innerText();
  const getFontSize = () => page.evaluate(() => Number.parseFloat(getComputedStyle(document.documentElement).fontSize));
  await clickButton(page, "Lessons");
  assert.equal(await page.locator("#lessons a").count(), LESSONS.length);
  await page.getByRole("link", { name: "How many components?" }).click();
  await page.locator(".lesson").waitFor();
  const defaultFontSize = await getFontSize();
  await clickButton(page, "Present");
  await page.waitForFunction(() => document.fullscreenElement);
  assert.ok((await getFontSize()) > 1.25 * defaultFontSize);
  assert.equal(await page.getByRole("combobox").first().isVisible(), false);

  // The slider keeps the focus after a click, and must not consume the remote's keys.
  await dragPointer(page, ".lesson [type=range]", [0.99, 0.5]);
  assert.match(await page.locator(".words").innerText(), /first 4 hold 100.0 %/);
  for (const key of ["ArrowRight", "PageDown", "PageUp"]) await pressKey(page, key);
  assert.equal(await getStepTitle(), "Three rules, and they can disagree");
  await pressKey(page, "Escape");
  assert.equal(await getFontSize(), defaultFontSize);
  await page.goBack();
  await waitUntilIdle(page);
  assert.equal(await getStepTitle(), "What is dropped comes back as error");
  await clickButton(page, "Leave the lesson");
  assert.match(getHash(page), /^#data=iris&method=pca&rank=1/);
});

const PRESENTED_LINKS = [
  "#data=iris",
  "#data=spiral&method=kpca",
  "#data=digits&diagnostics=0",
  "#lesson=components",
  "#lesson=kernel&step=5",
  "#lesson=manifolds&step=3",
];

async function assertPresentEnlargesPlots(page) {
  const getPlotSizes = () =>
    page
      .locator(".panel > .scatter:visible")
      .evaluateAll((plots) => plots.flatMap(({ clientWidth, clientHeight }) => [clientWidth, clientHeight]));
  for (const link of PRESENTED_LINKS) {
    await navigateToHash(page, link);
    const normalSizes = await getPlotSizes();
    await clickButton(page, "Present");
    const presentedSizes = await getPlotSizes();
    assert.equal(presentedSizes.length, normalSizes.length);
    const isEnlarged = normalSizes.length > 0 && presentedSizes.every((size, index) => size > normalSizes[index]);
    assert.ok(isEnlarged, `${link}: ${normalSizes} to ${presentedSizes}`);
    await pressKey(page, "Escape");
    await page.waitForFunction(() => !document.fullscreenElement);
  }
}

for (const viewport of [
  { width: 1366, height: 657 },
  { width: 1920, height: 1080 },
]) {
  const name = `Present mode makes every plot wider and taller at ${viewport.width}x${viewport.height}`;
  pageTest(name, "", assertPresentEnlargesPlots, { ...REDUCED_MOTION, viewport });
}

pageTest(
  "the taller window of full screen does not expand the diagnostics under two plots",
  "#data=spiral",
  async (page) => {
    const getPlotHeight = async () => (await page.locator("#projection .scatter").boundingBox()).height;
    const normalHeight = await getPlotHeight();
    // A headless browser keeps its viewport in full screen, and refuses to resize it there.
    await page.evaluate(() => {
      document.documentElement.requestFullscreen = undefined;
    });
    await clickButton(page, "Present");
    await page.setViewportSize({ width: 1366, height: 768 });
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.ok((await getPlotHeight()) > normalHeight + 100);
  },
  { viewport: { width: 1366, height: 657 } },
);

pageTest(
  "Space and the arrow keys move between lessons, and do not end the presentation",
  "#lesson=curse&step=4",
  async (page) => {
    const [firstLesson, secondLesson] = LESSONS;
    const assertStepAfter = async (key, { title }) => {
      await pressKey(page, key);
      assert.equal(await page.locator(".presenting .lesson h3").innerText(), title);
    };
    await clickButton(page, "Present");
    await assertStepAfter("Space", firstLesson.steps.at(-1));
    await assertStepAfter("ArrowRight", secondLesson.steps[0]);
    await assertStepAfter("ArrowLeft", firstLesson.steps.at(-1));
    await assertStepAfter("Shift+Space", firstLesson.steps.at(-2));
  },
);

pageTest("Space does not end a presentation without a lesson, which the keyboard started", "", async (page) => {
  await pressKey(page, "Tab");
  await page.getByRole("button", { name: "Present" }).press("Enter");
  await pressKey(page, "Space");
  assert.equal(await page.locator(".presenting").count(), 1);
});

const LONG_STEPS = [
  {
    text: "A sentence of the lecturer's notes, of ordinary length. ".repeat(14),
    task: "the slider.",
    controls: ["rank"],
  },
  {
    formula: String.raw`J(W) = \sum_i \lVert x_i - W W^\top x_i \rVert^2 + \lambda \operatorname{tr}(W^\top W - I) + \mu \lVert W \rVert_1`,
  },
  {
    formula: String.raw`\frac{\lambda_1 + \lambda_2 + \lambda_3 + \lambda_4 + \lambda_5 + \lambda_6 + \lambda_7 + \lambda_8 + \lambda_9}{\operatorname{tr} C}`,
  },
  {
    formula: String.raw`\begin{pmatrix} 1000 & 2000 & 3000 & 4000 & 5000 & 6000 \\ 1 & 2 & 3 & 4 & 5 & 6 \end{pmatrix}`,
  },
].map((step, index) => ({ ...step, title: `Step ${index + 1}`, view: "data=iris" }));

async function assertLongStepsFit(page) {
  await clickButton(page, "Present");
  for (const { title } of LONG_STEPS) {
    assert.equal(await page.locator(".lesson h3").innerText(), title);
    const overflows = await page
      .locator("#sidebar, .formula")
      .evaluateAll((elements) =>
        elements.map((element) =>
          Math.max(element.scrollWidth - element.clientWidth, element.scrollHeight - element.clientHeight),
        ),
      );
    assert.equal(Math.max(...overflows), 0, title);
    assert.equal(await page.locator(".temml-error").count(), 0);
    await pressKey(page, "ArrowRight");
  }
}

for (const viewport of [
  { width: 1024, height: 768 },
  { width: 1366, height: 657 },
]) {
  const name = `long notes and formulas fit in Present mode at ${viewport.width}x${viewport.height}`;
  pageTest(name, createLessonHash(LONG_STEPS), assertLongStepsFit, { viewport });
}
