// The controls of kernel PCA's graph kernels, whose defaults depend on the neighbor graph.
import assert from "node:assert/strict";
import { clickButton, selectOption, setNumber } from "../support/actions.js";
import { createPageTest, waitUntilIdle } from "../support/harness.js";

const pageTest = createPageTest();

const getNumberInput = (page, label) => page.getByRole("spinbutton", { name: label, exact: true });

for (const [kernel, label, hiddenLabel] of [
  ["geodesic", "Gamma", "Diffusion time, t"],
  ["diffusion", "Diffusion time, t", "Gamma"],
]) {
  pageTest(
    `the ${kernel} kernel shows its default until it is overridden`,
    "#data=spiral&method=kpca",
    async (page) => {
      const getValue = async () => Number(await getNumberInput(page, label).inputValue());
      assert.equal(await getNumberInput(page, "Number of neighbours").count(), 0);
      await selectOption(page, "Kernel", kernel);
      assert.equal(await getNumberInput(page, hiddenLabel).count(), 0);
      const initialDefault = await getValue();
      assert.equal(initialDefault, Number(initialDefault.toPrecision(3)));

      await setNumber(page, "Number of neighbours", 25);
      const updatedDefault = await getValue();
      assert.notEqual(updatedDefault, initialDefault);

      await setNumber(page, label, 0.12345);
      assert.equal(await getValue(), 0.12345);
      await clickButton(page, `Reset ${label}`);
      await waitUntilIdle(page);
      assert.equal(await getValue(), updatedDefault);
    },
  );
}
