// The Export dialog's Figure tab: a preview, the figure's size and style, and the buttons that save it.
import { effect, signal } from "@preact/signals-core";
import { html } from "lit-html";
import { formatNumber, toFileStem } from "../../lib/format.js";
import { DEFAULT_FIGURE_OPTIONS, OPTION_RANGES } from "../../lib/style-options.js";
import { isScatterFigure } from "../../render/figures/figure.js";
import { encodePng } from "../../render/figures/png.js";
import { getPhysicalSize } from "../../render/figures/raster.js";
import { serializeSvg } from "../../render/figures/svg.js";
import { renderCheckbox } from "../controls/inputs.js";
import { getEventInput } from "../dom.js";
import { renderOverlayToggle } from "../plots/overlay-bar.js";
import { listOverlays } from "../plots/plot-content.js";
import { renderLabeledMenu, renderStyleControls, renderTitleInput } from "../style/style-controls.js";
import { drawFigureSource, listFigureSources } from "./figure-sources.js";
import { listAnimations, recordGif } from "./gif-recorder.js";

/**
 * @typedef {import("../../model/fit-result.js").FitResult} FitResult
 * @typedef {import("./figure-sources.js").FigureSource} FigureSource
 */

const NUMBER_FIELDS = /** @type {const} */ ([
  { name: "widthMm", label: "Width, mm" },
  { name: "heightMm", label: "Height, mm" },
  { name: "fontSizePt", label: "Type, pt" },
  { name: "dpi", label: "PNG, dpi" },
]);

/** While a slider is dragged or a name is typed, the preview waits this long for the next change. */
const PREVIEW_DEBOUNCE_MS = 80;

/**
 * Returns the tab's render function.
 * @param {import("../context.js").UiContext} context
 * @param {import("./save-button.js").FileSaver} saver
 */
export function createFigureTab(context, saver) {
  const { store, isExportOpen } = context;
  const selectedSourceId = signal("");
  /** An object URL of the SVG, or "" for an error. `message` is that error, or a note on the size. */
  const preview = signal({ url: "", message: "" });

  /** @param {FigureSource[]} sources */
  const findSelectedSource = (sources) => sources.find(({ id }) => id === selectedSourceId.value) ?? sources.at(0);

  /** @param {FitResult} result */
  function drawSelectedFigure(result) {
    const source = findSelectedSource(listFigureSources(store, result));
    if (!source?.panels.length) throw new Error("There is no picture to export.");
    return drawFigureSource(context, result, source, result.state.figureOptions);
  }

  /** @param {FitResult} result */
  function updatePreview(result) {
    URL.revokeObjectURL(preview.peek().url);
    try {
      const svg = drawSelectedFigure(result);
      const { heightMm } = getPhysicalSize(svg);
      const isTaller = heightMm > result.state.figureOptions.heightMm;
      const message = isTaller
        ? `Made ${formatNumber(heightMm)} mm high to hold the whole legend. A greater width or smaller type needs less.`
        : "";
      preview.value = { url: URL.createObjectURL(serializeSvg(svg)), message };
    } catch (error) {
      preview.value = { url: "", message: /** @type {Error} */ (error).message };
    }
  }

  effect(() => {
    const isIdle = isExportOpen.value && !store.tasks.isBusy.value && !saver.progressMessage.value;
    const result = isIdle ? store.result.value : null;
    if (!result) return;
    // `updatePreview` runs outside this effect, so its other input is subscribed to here.
    selectedSourceId.value;
    // Drawing is slow, so it is deferred, and a change in the meantime cancels it.
    const timeoutId = setTimeout(() => updatePreview(result), result.changeKind === "drag" ? PREVIEW_DEBOUNCE_MS : 0);
    return () => clearTimeout(timeoutId);
  });

  /** @param {string} id */
  function selectSource(id) {
    selectedSourceId.value = id;
  }

  /** @param {number} fraction */
  function reportRecordingProgress(fraction) {
    saver.progressMessage.value = `Recording, ${Math.round(100 * fraction)} %. Closing this stops it.`;
  }

  /** @param {(typeof NUMBER_FIELDS)[number]} field @param {number} value */
  function renderNumberField({ name, label }, value) {
    const { min, max } = OPTION_RANGES[name];
    /** @param {Event} event */
    const handleChange = (event) => {
      const input = getEventInput(event);
      const nextValue =
        input.value === "" ? DEFAULT_FIGURE_OPTIONS[name] : Math.max(min, Math.min(max, input.valueAsNumber));
      input.value = String(nextValue);
      store.style.updateFigureOptions({ [name]: nextValue });
    };
    return html`<label>${label}<input type="number" min=${min} max=${max} step="any" .value=${String(value)} @change=${handleChange} /></label>`;
  }

  /** @param {FitResult} result @param {FigureSource} source */
  function renderSaveButtons(result, source) {
    const nameSuffix = source.space === "projection" ? "" : `-${toFileStem(source.title.toLowerCase())}`;
    /** @type {import("./save-button.js").SaveAction[]} */
    const actions = [
      {
        label: "Save SVG",
        suffix: `${nameSuffix}.svg`,
        createFile: async (finalResult) => serializeSvg(drawSelectedFigure(finalResult)),
      },
      {
        label: "Save PNG",
        suffix: `${nameSuffix}.png`,
        createFile: (finalResult) => encodePng(drawSelectedFigure(finalResult), finalResult.state.figureOptions.dpi),
      },
      ...listAnimations(context, result, source).map((animation) => ({
        label: animation.label,
        suffix: `${nameSuffix}-${animation.id}.gif`,
        createFile: () =>
          recordGif(context, animation, {
            sourceId: source.id,
            figureOptions: result.state.figureOptions,
            onProgress: reportRecordingProgress,
          }),
      })),
    ];
    return actions.map(saver.renderButton);
  }

  /** @param {FitResult} result @param {import("eigenlens").Space} space */
  function renderOverlayToggles(result, space) {
    // An overlay that is positioned by dragging cannot be set up from the dialog, so it can only be switched off.
    const overlays = listOverlays(result, space).filter((overlay) => overlay.figure || !overlay.dragTarget);
    return overlays.map((overlay) => renderOverlayToggle(store, overlay));
  }

  return (/** @type {FitResult} */ result) => {
    const sources = listFigureSources(store, result);
    const source = findSelectedSource(sources);
    if (!source) return html`<p class="error-message">${result.snapshot.error}</p>`;
    const sourceChoices = sources.map(({ id, title }) => ({ id, label: title }));
    const { url, message } = preview.value;
    const options = result.state.figureOptions;
    const isScatter = isScatterFigure(source);
    /** @param {string} label @param {"showsNotes" | "showsCounts"} name */
    const renderToggle = (label, name) =>
      renderCheckbox(label, options[name], (isChecked) => store.style.updateFigureOptions({ [name]: isChecked }));
    return html`<div class="figure-tab">
    <div class="figure-setup">
      <div class="figure-source">${renderLabeledMenu("Plot", sourceChoices, source.id, selectSource)}${source.space ? renderOverlayToggles(result, source.space) : null}</div>
      <div class="preview">${url ? html`<img src=${url} alt="The figure as it will be saved" />` : null}<p class=${url ? "size-note" : "error-message"}>${message}</p></div>
      <div class="number-fields">${NUMBER_FIELDS.map((field) => renderNumberField(field, options[field.name]))}
        <div>${renderToggle("Notes under the figure", "showsNotes")}${isScatter ? renderToggle("Counts in the legend", "showsCounts") : null}</div>
      </div>
    </div>
    <div class="settings">
      <div class="style-controls">
        ${renderTitleInput(store, result, source.id)}
        ${isScatter ? renderStyleControls(context, result, source.space) : null}
      </div>
      <div class="save-buttons">${renderSaveButtons(result, source)}</div>
    </div>
  </div>`;
  };
}
