import assert from "node:assert/strict";
import { methods } from "../package/harness.js";
import { selectOption } from "./support/actions.js";
import { createPageTest, REDUCED_MOTION, waitUntilIdle } from "./support/harness.js";
import { SMOKE_TEST_DATASET, sweepMethods } from "./support/method-sweep.js";
import { getAxisTitles, getHash } from "./support/queries.js";

const pageTest = createPageTest();

pageTest(
  `every method that takes features renders on ${SMOKE_TEST_DATASET}`,
  `#data=${SMOKE_TEST_DATASET}`,
  async (page) => {
    const expectedIds = methods()
      .filter(({ needs }) => !needs.includes("coordinates"))
      .map(({ id }) => id);
    assert.deepEqual(await sweepMethods(page, SMOKE_TEST_DATASET), expectedIds);
  },
  REDUCED_MOTION,
);

pageTest("the method changes when it does not support the newly selected data set", "", async (page) => {
  await selectOption(page, "Data set", "cities");
  assert.equal(await getAxisTitles(page), "Projection: MDS1, MDS2");
  assert.equal(getHash(page), "#data=cities&method=mds&v=2");
  await selectOption(page, "Method", "pca");
  assert.equal(
    await page.locator(".error-message").textContent(),
    "PCA needs measurements, and this table holds distances.",
  );
});

pageTest("checking a column in one CCA block removes it from the other", "#data=fitness&method=cca", async (page) => {
  const listBlockColumns = async (name) => {
    const labels = await page.getByRole("group", { name }).locator("label:has(:checked)").allInnerTexts();
    return labels.map((label) => label.trim());
  };
  await page.getByRole("group", { name: "Block X" }).getByLabel("pulse").click();
  await waitUntilIdle(page);
  assert.deepEqual(await listBlockColumns("Block Y"), ["weight", "waist"]);
  assert.equal((await listBlockColumns("Block X")).length, 4);
  const axisTitles = await getAxisTitles(page);
  await page.goto(`${page.url()}&`);
  await waitUntilIdle(page);
  assert.equal(await getAxisTitles(page), axisTitles);
});

pageTest("a slider refits the method while it is dragged", "#data=parabola&method=kpca", async (page) => {
  const { x, y, width, height } = await page.getByRole("slider", { name: "Gamma slider" }).boundingBox();
  const distinctAxisTitles = new Set();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  for (const fraction of [0.3, 0.6, 0.8]) {
    await page.mouse.move(x + fraction * width, y + height / 2, { steps: 5 });
    await waitUntilIdle(page);
    distinctAxisTitles.add(await getAxisTitles(page));
  }
  assert.equal(distinctAxisTitles.size, 3);
});
