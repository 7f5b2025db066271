// The tabs beside the plots: the method's sections with their diagnostic cards, and the data table.
import { effect } from "@preact/signals-core";
import { html, nothing, render } from "lit-html";
import { getCardIds } from "../../model/lesson.js";
import { DATA_TABLE_SECTION, WORKED_EXAMPLE_SECTION } from "../../model/state.js";
import { renderIconButton } from "../controls/icon-button.js";
import { DiagnosticCard } from "./card.js";
import { createDataTable } from "./data-table.js";

/** @typedef {import("../../store/index.js").Store} Store */

/** Charts are slower to draw than points, so during a drag or playback they are redrawn at most this often. */
const THROTTLE_MS = 120;

/** By section id. With these, the tabs of any method fit in two rows of a narrow dock. @type {Record<string, string>} */
const SHORT_TITLES = { [WORKED_EXAMPLE_SECTION]: "Example", [DATA_TABLE_SECTION]: "Data" };

/** Returns the tabs, the id of the selected one, and the diagnostics that it shows. @param {Store} store */
function getTabContent(store) {
  const scene = store.scene.peek();
  const sections = scene?.sections ?? [];
  // The worked example is always next to the data table.
  const tabs = [
    ...sections.filter(({ id }) => id !== WORKED_EXAMPLE_SECTION),
    ...sections.filter(({ id }) => id === WORKED_EXAMPLE_SECTION),
    { id: DATA_TABLE_SECTION, title: "Data table" },
  ];
  const fallbackCard = store.result.peek()?.snapshot.fallbackCard;
  if (fallbackCard) {
    const tab = { id: WORKED_EXAMPLE_SECTION, title: "Worked example" };
    return { tabs: [tab, ...tabs], selectedId: tab.id, diagnostics: [fallbackCard] };
  }
  const step = store.lessons.activeStep.peek();
  const stepCardIds = step ? getCardIds(step) : [];
  if (stepCardIds.length > 0) {
    const diagnostics = scene?.requestedDiagnostics.filter(({ id }) => stepCardIds.includes(id)) ?? [];
    return { tabs, selectedId: scene?.section, diagnostics };
  }
  if (store.result.peek()?.state.section === DATA_TABLE_SECTION)
    return { tabs, selectedId: DATA_TABLE_SECTION, diagnostics: [] };
  return { tabs, selectedId: scene?.section, diagnostics: scene?.cards ?? [] };
}

/** @param {Store} store */
function renderCollapseButton({ layout }) {
  const isCollapsed = layout.panels.peek().diagnostics === "collapsed";
  return renderIconButton({
    label: isCollapsed ? "Show the diagnostics" : "Hide the diagnostics",
    path: isCollapsed ? "M5 12.5l5-5 5 5" : "M5 7.5l5 5 5-5",
    onClick: layout.toggleDiagnostics,
  });
}

/** @param {HTMLElement} element @param {import("../context.js").UiContext} context */
export function mountDiagnostics(element, context) {
  const { store, theme } = context;
  const dataTable = createDataTable(context);
  /** In display order. @type {Map<string, DiagnosticCard>} */
  let cardsById = new Map();
  let isDrawScheduled = false;
  let lastDrawTime = -Infinity;

  /** Reuses the card of each id that is already on screen. @param {import("eigenlens").Diagnostic[]} diagnostics */
  function updateCards(diagnostics) {
    const unusedCards = cardsById;
    cardsById = new Map();
    for (const diagnostic of diagnostics) {
      const card = unusedCards.get(diagnostic.id) ?? new DiagnosticCard(context);
      unusedCards.delete(diagnostic.id);
      cardsById.set(diagnostic.id, card);
      card.setDiagnostic(diagnostic);
    }
    for (const card of unusedCards.values()) card.dispose();
    return [...cardsById.values()];
  }

  function drawDiagnostics() {
    const { tabs, selectedId, diagnostics } = getTabContent(store);
    const cards = updateCards(diagnostics);
    const tabButtons = tabs.map(
      ({ id, title }) =>
        html`<button role="tab" aria-label=${title} aria-selected=${id === selectedId} data-short-title=${SHORT_TITLES[id] ?? nothing} @click=${() => store.layout.openSection(id)}><span>${title}</span></button>`,
    );
    const selectedTitle = tabs.find(({ id }) => id === selectedId)?.title ?? "";
    const tabPanel = selectedId === DATA_TABLE_SECTION ? dataTable.element : cards.map((card) => card.element);
    render(
      html`<div class="tab-bar"><div role="tablist" aria-label="Diagnostics">${tabButtons}</div>${renderCollapseButton(store)}</div><div class="cards" role="tabpanel" aria-label=${selectedTitle}>${tabPanel}</div>`,
      element,
    );
    for (const card of cards) card.drawChart();
    dataTable.measureViewport();
    isDrawScheduled = false;
    lastDrawTime = performance.now();
    store.tasks.setPending(element, false);
  }

  effect(() => {
    const result = store.result.value;
    // `drawDiagnostics` runs outside this effect, so its other inputs are subscribed to here.
    theme.value;
    store.layout.panels.value;
    if (!result || isDrawScheduled) return;
    isDrawScheduled = true;
    store.tasks.setPending(element, true);
    const isThrottled = result.changeKind === "drag" || result.changeKind === "frame";
    const delayMs = isThrottled ? lastDrawTime + THROTTLE_MS - performance.now() : 0;
    // A timeout inside an animation frame runs after the browser has painted the points.
    setTimeout(() => requestAnimationFrame(() => setTimeout(drawDiagnostics)), delayMs);
  });
}
