// Regenerates the README's screenshot.
import { join } from "node:path";
import { launchBrowser, openPage } from "../tests/browser/support/harness.js";

await using browser = await launchBrowser();
const page = await openPage(browser, "#data=parabola&data.noise=0.08&method=kpca");
await page.screenshot({ path: join(import.meta.dirname, "screenshot.png") });
