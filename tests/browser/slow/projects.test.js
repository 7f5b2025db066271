// Project files and saved web pages.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createTempDirectory, readFixture, readRepositoryFile } from "../../support/files.js";
import {
  clickButton,
  exportFile,
  openProject,
  reloadPage,
  selectOption,
  setNumber,
  uploadFile,
} from "../support/actions.js";
import { assertScreenshot } from "../support/assertions.js";
import { exportTable } from "../support/exported-tables.js";
import { createPageTest, REDUCED_MOTION, require, withNewPage } from "../support/harness.js";
import { captureScreenshot, getAxisTitles, waitForAlert } from "../support/queries.js";
import { MINIMAL_CSV } from "../support/sample-tables.js";

const pageTest = createPageTest();
const { strToU8, unzipSync, zipSync } = require("fflate");

pageTest(
  "a saved project and a saved web page reopen with identical coordinates, pixels and figure",
  "",
  async (page) => {
    await uploadFile(page, "</script>unrelated.csv", MINIMAL_CSV);
    await uploadFile(page, "</template>wine.csv", readRepositoryFile("assets/wine.csv"));
    await selectOption(page, "Method", "tsne");
    await clickButton(page, "cultivar 1");
    await clickButton(page, "Exclude");
    await clickButton(page, "Export");
    await selectOption(page, "Shape", "cultivar");
    await clickButton(page, "Flip y");
    await page.getByLabel("Title").fill("Three <cultivars>");
    await page.getByLabel("Name of cultivar 2").fill("Grignolino");
    await page.getByLabel("Colour of cultivar 3").fill("#aa0033");
    await clickButton(page, "Move cultivar 3 up");
    await page.getByLabel("Point size").fill("1.5");
    await page.getByLabel("Opacity").fill("0.5");
    await page.getByLabel("Group names").check();
    await page.getByRole("checkbox", { name: "Grid" }).uncheck();
    await setNumber(page, "Width, mm", 120);
    await clickButton(page, "Close");
    const figure = await exportFile(page, "Figure", "Save SVG");
    assert.match(figure.bytes.toString(), /width="120mm".*Three &lt;cultivars&gt;.*#aa0033.*Grignolino \(71\)/s);
    assert.doesNotMatch(page.url(), /cultivar|Grignolino/);
    const coordinates = await exportTable(page, "Coordinates");
    const screenshot = await captureScreenshot(page, "#projection");
    const project = await exportFile(page, "Project", "Save project");
    const webPage = await exportFile(page, "Project", "Save as web page");
    assert.equal(Object.keys(unzipSync(project.bytes)).length, 2);

    const assertRestored = async (otherPage) => {
      assert.deepEqual(await exportTable(otherPage, "Coordinates"), coordinates);
      await assertScreenshot(otherPage, "#projection", screenshot);
      assert.equal(`${(await exportFile(otherPage, "Figure", "Save SVG")).bytes}`, `${figure.bytes}`);
    };
    await withNewPage(page, "", async (otherPage) => {
      await openProject(otherPage, project.bytes, project.name);
      await assertRestored(otherPage);
    });

    using directory = createTempDirectory();
    const webPagePath = join(directory.path, "saved.html");
    writeFileSync(webPagePath, webPage.bytes);
    const assertRestoredAcrossReload = async (otherPage) => {
      await assertRestored(otherPage);
      await reloadPage(otherPage);
      await assertRestored(otherPage);
    };
    await withNewPage(page, pathToFileURL(webPagePath).href, assertRestoredAcrossReload, { offline: true });
  },
  REDUCED_MOTION,
);

pageTest("a truncated or newer project is rejected without changing the view", "#data=wine", async (page) => {
  await openProject(page, readFixture("project-1.eigenlens").subarray(0, 900));
  assert.match(await waitForAlert(page), /not a whole Eigenlens project/);
  await openProject(page, zipSync({ "project.json": strToU8('{"format":"eigenlens-project","version":3}') }));
  assert.match(await waitForAlert(page), /newer Eigenlens/);
  assert.match(await getAxisTitles(page), /36.2 %/);
});
