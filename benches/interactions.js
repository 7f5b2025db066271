// Timed user interactions. Each function runs in the page, after `instrumentPage`, and returns milliseconds.

/** Returns the time from the slider's input event until both plots are rendered, for 30 consecutive positions. */
export async function timeSliderSteps(slider) {
  const initialValue = slider.valueAsNumber;
  const timesMs = [];
  for (let step = 1; step <= 30; step++) {
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    const startTime = performance.now();
    await new Promise((resolve) => {
      window.onProjectionRendered = resolve;
      slider.value = initialValue + 2 * step;
      slider.dispatchEvent(new Event("input"));
    });
    timesMs.push(performance.now() - startTime);
  }
  return timesMs;
}

/** Drags the slider over its range in `durationMs`, and returns the intervals between renders. */
export async function timeSliderDrag(slider, durationMs) {
  const renderTimes = [];
  window.onProjectionRendered = () => renderTimes.push(performance.now());
  const startTime = performance.now();
  while (performance.now() < startTime + durationMs) {
    slider.value = (slider.max * (performance.now() - startTime)) / durationMs;
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
  return renderTimes.slice(1).map((time, index) => time - renderTimes[index]);
}

/** Sets `window.uploadTimeMs` to a promise of the time from the next change event until `fileName` is rendered. */
export function startUploadTimer(fileName) {
  window.uploadTimeMs = new Promise((resolve) => {
    const onChange = (event) => {
      window.onProjectionRendered = () => {
        const isDisplayed = document.querySelector(".summary strong").textContent === fileName;
        if (isDisplayed) resolve(performance.now() - event.timeStamp);
      };
    };
    addEventListener("change", onChange, true);
  });
}

/** Selects a method, and returns the times to its first render, its first step and its last render. */
export async function timeMethodChange(menu, methodId) {
  const startTime = performance.now();
  const times = {};
  window.longestTaskMs = 0;
  window.onProjectionRendered = () => {
    const elapsedMs = performance.now() - startTime;
    times.firstRenderMs ??= elapsedMs;
    if (/Step [1-9]/.test(document.querySelector("#timeline").textContent)) times.firstStepMs ??= elapsedMs;
    times.lastRenderMs = elapsedMs;
  };
  menu.value = methodId;
  menu.dispatchEvent(new Event("change"));
  do await new Promise((resolve) => setTimeout(resolve, 50));
  while (document.querySelector("main").ariaBusy === "true");
  return {
    ...times,
    longestTaskMs: window.longestTaskMs,
    error: document.querySelector(".error-message, .alert")?.textContent,
  };
}

/** Returns the latencies from a pointer event to the end of the frame that shows its effect. */
export async function timeGestures(plot) {
  const box = plot.getBoundingClientRect();
  // A synthetic event has no active pointer to capture.
  plot.setPointerCapture = () => {};
  /** `x` and `y` are fractions of the plot's size. */
  const dispatchPointerEvent = (type, x, y, eventInit) =>
    plot.dispatchEvent(
      new PointerEvent(type, { clientX: box.x + x * box.width, clientY: box.y + y * box.height, ...eventInit }),
    );
  const waitForFrameEnd = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const timeAction = async (action) => {
    await waitForFrameEnd();
    const startTime = performance.now();
    await action();
    await waitForFrameEnd();
    return performance.now() - startTime;
  };

  const hoverTimesMs = [];
  for (let step = 0; step < 15; step++) {
    hoverTimesMs.push(await timeAction(() => dispatchPointerEvent("pointermove", 0.35 + 0.02 * step, 0.5)));
  }

  const orbitFrameCount = 90;
  dispatchPointerEvent("pointerdown", 0.5, 0.5);
  const orbitStartTime = performance.now();
  for (let frame = 0; frame < orbitFrameCount; frame++) {
    dispatchPointerEvent("pointermove", 0.5 + 0.004 * frame, 0.5, { buttons: 1 });
    await new Promise(requestAnimationFrame);
  }
  const orbitFrameMs = (performance.now() - orbitStartTime) / orbitFrameCount;
  dispatchPointerEvent("pointerup", 0.86, 0.5);

  const lassoTimesMs = [];
  for (let repetition = 0; repetition < 7; repetition++) {
    const radius = 0.2 + 0.02 * repetition;
    const getVertex = (step) => [0.5 + radius * Math.cos(step / 13), 0.5 + radius * Math.sin(step / 13)];
    dispatchPointerEvent("pointerdown", ...getVertex(0), { shiftKey: true });
    for (let step = 1; step < 80; step++) dispatchPointerEvent("pointermove", ...getVertex(step));
    const closeLassoAndWaitForRender = () =>
      new Promise((resolve) => {
        window.onProjectionRendered = resolve;
        dispatchPointerEvent("pointerup", ...getVertex(80));
      });
    lassoTimesMs.push(await timeAction(closeLassoAndWaitForRender));
    await new Promise((resolve) => setTimeout(resolve, 400));
  }
  return { hoverTimesMs, orbitFrameMs, lassoTimesMs };
}
