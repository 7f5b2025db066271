import assert from "node:assert/strict";
import { clickButton, exportFile, navigateToHash, reloadPage, selectOption } from "../support/actions.js";
import { assertWorkerCount } from "../support/assertions.js";
import { createPageTest, waitUntilIdle } from "../support/harness.js";
import { getAxisTitles, getSummary, waitForHash } from "../support/queries.js";

const pageTest = createPageTest();

/** Returns the titles of the comparison's tiles in DOM order, without the ranks. */
const getRanking = async (page) =>
  (await page.locator(".tile h3").allTextContents()).map((title) => title.replace(/^\d\. /, ""));

/** Returns the score line of each tile, by its title without the rank. */
const getScoreLines = (page) =>
  page.locator(".tile").evaluateAll((tiles) => {
    const toEntry = (tile) => [
      tile.querySelector("h3").textContent.replace(/^\d\. /, ""),
      tile.querySelector("figcaption").textContent.match(/Recall.*stress [\d.]+/)[0],
    ];
    return Object.fromEntries(tiles.map(toEntry));
  });

/** Opens the comparison with only the methods `methodNames` checked. */
async function compareMethods(page, methodNames) {
  await page.getByRole("button", { name: "Compare methods" }).click();
  await page.getByText("Choose methods").click();
  const setChecked = (name, checked) => page.getByRole("checkbox", { name, exact: true }).setChecked(checked);
  for (const label of await page.locator("#compare label:has(:checked)").allInnerTexts()) {
    await setChecked(label.trim(), methodNames.includes(label.trim()));
  }
  for (const name of methodNames) await setChecked(name, true);
  await page.getByText("Choose methods").click();
  await waitUntilIdle(page);
}

async function openTile(page, methodName) {
  await page.locator(".tile", { hasText: methodName }).getByRole("button").click();
  await waitUntilIdle(page);
}

pageTest("the comparison ranks manifold methods above PCA on the swiss roll", "#data=swiss-roll", async (page) => {
  await clickButton(page, "Compare methods");
  const ranking = await getRanking(page);
  for (const name of ["Isomap", "LLE", "t-SNE", "UMAP"]) {
    assert.ok(ranking.includes(name) && ranking.indexOf(name) < ranking.indexOf("PCA"), `${name} in ${ranking}`);
  }
  await assertWorkerCount(page, 1);
  await page.locator(".tile", { hasText: "Isomap" }).locator(".scatter").click();
  await waitUntilIdle(page);
  assert.equal(await getAxisTitles(page), "Projection: Isomap 1, Isomap 2");
});

pageTest("every tile uses the current preprocessing options", "#data=wine", async (page) => {
  await compareMethods(page, ["PCA", "SVD"]);
  // Standardized columns are centered, so the SVD is PCA.
  const { PCA, SVD } = await getScoreLines(page);
  assert.equal(SVD, PCA);
  await openTile(page, "SVD");
  assert.match(await getSummary(page), /standardised/);
});

pageTest("every ranked tile has the same number of dimensions", "#data=swiss-roll&data.size=300", async (page) => {
  await compareMethods(page, ["PCA", "ICA", "Oja's rule"]);
  assert.match(await page.locator("#compare .tools").innerText(), /position in 2D/);
  assert.deepEqual((await getRanking(page)).sort(), ["ICA", "Oja's rule (1D, not ranked)", "PCA"]);
  await openTile(page, "ICA");
  assert.equal(await getAxisTitles(page), "Projection: IC1, IC2");
});

pageTest("each tile is colored by the distortion of its embedding", "#data=swiss-roll&data.size=600", async (page) => {
  await compareMethods(page, ["PCA", "Isomap"]);
  await selectOption(page, "Colour", { label: "Distortion" });
  // The color scale's green channel rises with the distortion.
  const getMeanGreen = (methodName) =>
    page
      .locator(".tile", { hasText: methodName })
      .locator("canvas")
      .nth(1)
      .evaluate((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const opaqueGreens = data.filter((_, index) => index % 4 === 1 && data[index + 2] > 200);
        return opaqueGreens.reduce((total, green) => total + green, 0) / opaqueGreens.length;
      });
  assert.ok((await getMeanGreen("PCA")) > 1.5 * (await getMeanGreen("Isomap")));
});

pageTest(
  "the link keeps the checked methods, and names those that are left out",
  "#data=cities&compare=methods&compare.methods=mds,lda,typo",
  async (page) => {
    assert.deepEqual(await getRanking(page), ["Classical MDS"]);
    assert.equal(await page.locator("#compare .tools .note").innerText(), "Not for this data: LDA. Unknown: typo.");
    await page.getByText("Choose methods").click();
    await page.getByRole("checkbox", { name: "SMACOF" }).check();
    await waitForHash(page, /compare\.methods=mds(,|%2C)smacof/);
    await reloadPage(page);
    assert.deepEqual((await getRanking(page)).sort(), ["Classical MDS", "Stress MDS (SMACOF)"]);
  },
);

pageTest(
  "the page and the figure say that methods run on their defaults",
  "#compare=methods&compare.methods=pca,mds",
  async (page) => {
    assert.match(await page.locator("#compare .tools").innerText(), /default settings/);
    assert.match(String((await exportFile(page, "Figure", "Save SVG")).bytes), /default settings/);
    await navigateToHash(page, "#method=kpca&compare=gamma");
    assert.doesNotMatch(await page.locator("#compare .tools").innerText(), /default settings/);
  },
);

pageTest(
  "a tile keeps the focus as the ranks arrive",
  "#data=swiss-roll&data.size=600&compare.methods=pca,isomap,tsne",
  async (page) => {
    // Focuses the first tile as soon as it exists, before any fit has finished.
    await page.locator("#compare").evaluate((element) => {
      const observer = new MutationObserver(() => {
        element.querySelector(".tile button").focus();
        observer.disconnect();
      });
      observer.observe(element, { childList: true });
    });
    await clickButton(page, "Compare methods");
    assert.deepEqual(
      (await page.locator(".tile h3").allTextContents()).map((title) => title[0]),
      ["1", "2", "3"],
    );
    assert.equal(await page.locator(":focus").innerText(), "2. PCA");
  },
);
