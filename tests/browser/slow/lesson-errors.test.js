import assert from "node:assert/strict";
import { clickButton, navigateToHash, setNumber } from "../support/actions.js";
import { createPageTest, REDUCED_MOTION } from "../support/harness.js";
import { createLessonHash, setLinkField } from "../support/lesson-actions.js";
import { getAlert } from "../support/queries.js";

const pageTest = createPageTest();

const getVisibleErrors = (page) => page.locator(".error-message:visible").allInnerTexts();

pageTest(
  "a failed fit shows its error once with any panels, also in Present mode, and can be undone",
  "",
  async (page) => {
    const panelLists = [
      ["input"],
      ["input", "angle"],
      ["angle"],
      ["diagnostics"],
      ["input", "diagnostics"],
      ["projection"],
    ];
    const steps = panelLists.map((panels) => ({
      view: "data=cloud&data.size=150&method=oja",
      panels,
      controls: ["rate"],
    }));
    await navigateToHash(page, createLessonHash(steps));
    await clickButton(page, "Present");
    for (const [index, panels] of panelLists.entries()) {
      if (index > 0) await clickButton(page, "Next");
      await setNumber(page, "Learning rate", 10);
      assert.deepEqual(
        await getVisibleErrors(page),
        ["The learning rate 10 is too high: the weights diverged. Lower the rate."],
        `${panels}`,
      );
      if (index % 2) await setNumber(page, "Learning rate", 1);
      else await clickButton(page, "Reset");
      assert.deepEqual(await getVisibleErrors(page), []);
    }
  },
  REDUCED_MOTION,
);

pageTest(
  "a share is typed as a percentage or a fraction, and other text is refused",
  "#lesson=components&step=2",
  async (page) => {
    const assertThreshold = async (percentage) => {
      assert.match(await page.locator(".words").innerText(), new RegExp(`^Reaching ${percentage}.0 %`));
      assert.equal(await page.getByRole("textbox", { name: "Explained variance" }).inputValue(), `${percentage} %`);
    };
    for (const [text, percentage] of [
      ["99", 99],
      ["80 %", 80],
      ["0.9", 90],
      ["", 95],
    ]) {
      await setLinkField(page, "threshold", text);
      await assertThreshold(percentage);
    }
    await setLinkField(page, "threshold", "120");
    assert.equal(await getAlert(page), "“Explained variance” must be from 50 % to 100 %, not “120”.");
    await assertThreshold(95);
  },
);
