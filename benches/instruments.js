// Observes the page's rendering and memory without changing its source.
import { execFileSync } from "node:child_process";

/**
 * Runs in the page. Calls `window.onProjectionRendered` after the projection's points are drawn, and records the
 * longest main-thread task in `window.longestTaskMs`.
 */
export function instrumentPage() {
  for (const [contextClass, methodName] of [
    [CanvasRenderingContext2D, "putImageData"],
    [WebGL2RenderingContext, "drawArrays"],
  ]) {
    const originalMethod = contextClass.prototype[methodName];
    contextClass.prototype[methodName] = function (...args) {
      originalMethod.apply(this, args);
      // One task later, so that the rest of the same update, such as the other plot, is included.
      if (this.canvas.closest("#projection")) setTimeout(() => window.onProjectionRendered?.());
    };
  }
  window.longestTaskMs = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) window.longestTaskMs = Math.max(window.longestTaskMs, duration);
  }).observe({ type: "longtask" });
}

/**
 * Samples the resident memory of the largest renderer process, which includes the workers.
 * Returns a function that stops the sampling and returns the peak in megabytes.
 */
export async function startMemorySampler(browser) {
  const cdpSession = await browser.newBrowserCDPSession();
  const { processInfo } = await cdpSession.send("SystemInfo.getProcessInfo");
  const processIds = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  let peakMegabytes = 0;
  const sampleMemory = () => {
    const output = execFileSync("ps", ["-o", "rss=", "-p", processIds.join()], { encoding: "utf8" });
    const sizesInKilobytes = output.trim().split(/\s+/);
    peakMegabytes = Math.max(peakMegabytes, ...sizesInKilobytes.map((kilobytes) => Math.round(kilobytes / 1000)));
  };
  const timer = setInterval(sampleMemory, 500);
  return () => {
    clearInterval(timer);
    sampleMemory();
    return peakMegabytes;
  };
}
