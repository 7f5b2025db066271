// Mounts every component on its element in index.html.
import { mountComparison } from "./comparison/comparison.js";
import { createUiContext } from "./context.js";
import { mountDiagnostics } from "./diagnostics/diagnostics.js";
import { getElement } from "./dom.js";
import { mountExportDialog } from "./export/dialog.js";
import { mountHelpDialog } from "./help/dialog.js";
import { mountImportDialog } from "./import/dialog.js";
import { mountLayout } from "./layout/layout.js";
import { mountFileRequest } from "./lessons/file-request.js";
import { startTextFitting } from "./lessons/text-fitting.js";
import { mountFitError } from "./plots/fit-error.js";
import { mountLegend } from "./plots/legend.js";
import { mountPlotPanel } from "./plots/plot-panel.js";
import { mountTimeline } from "./plots/timeline.js";
import { mountTooltip } from "./plots/tooltip.js";
import { mountSidebar } from "./sidebar/sidebar.js";
import { mountStatus } from "./status/status-bar.js";
import { mountStylePanel } from "./style/style-panel.js";

/** @typedef {import("../services/context.js").Context} Context */

/** Separate from `mountApp`, so that the status bar can report an error that it throws. @param {Context} context */
export function mountStatusBar(context) {
  mountStatus(getElement("#status"), context);
}

/** @param {Context} appContext */
export function mountApp(appContext) {
  const context = createUiContext(appContext);
  mountLayout(getElement("main"), context.store);
  mountSidebar(getElement("#sidebar"), context);
  startTextFitting(getElement("#sidebar"), context.store);
  mountFileRequest(getElement("main"), context);
  mountLegend(getElement("#legend"), context);
  mountTimeline(getElement("#timeline"), context);
  mountPlotPanel(getElement("#input"), context, "input");
  mountPlotPanel(getElement("#projection"), context, "projection");
  mountDiagnostics(getElement("#diagnostics"), context);
  mountFitError(context.store);
  mountComparison(getElement("#compare"), context);
  mountExportDialog(/** @type {HTMLDialogElement} */ (getElement("#export")), context);
  mountImportDialog(/** @type {HTMLDialogElement} */ (getElement("#import")), context);
  mountHelpDialog(/** @type {HTMLDialogElement} */ (getElement("#help")));
  mountStylePanel(getElement("#style"), context);
  mountTooltip(getElement("#tooltip"), context.store);
  context.store.uploads.isDragOver.subscribe((isDragOver) => {
    getElement("#drop-hint").hidden = !isDragOver;
  });
}
