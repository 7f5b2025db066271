// The buttons that apply a method's presets, and the message of the last one.
import { signal } from "@preact/signals-core";
import { html } from "lit-html";
import { applyPreset, matchesPreset } from "../../model/preset.js";

/** @typedef {import("eigenlens").Preset} Preset */

/** @param {import("../context.js").UiContext} context */
export function createPresetButtons({ store, services }) {
  const pendingId = signal(/** @type {string | null} */ (null));
  /** @type {import("@preact/signals-core").Signal<{ message: string, state: import("../../model/state.js").State } | null>} */
  const lastApplied = signal(null);

  /** @param {string} method @param {string} id */
  async function runPreset(method, id) {
    const startState = store.state.peek();
    const isCurrent = () => matchesPreset(store.state.peek(), startState);
    const controller = new AbortController();
    // The next fit would otherwise wait for the call. The microtask lets that fit be requested first.
    const unsubscribe = store.state.subscribe(() => isCurrent() || queueMicrotask(() => controller.abort()));
    pendingId.value = id;
    store.tasks.setPending(pendingId, true);
    try {
      const preset = await services.callWorker("resolvePreset", { method, id }, controller.signal);
      if (!isCurrent()) return;
      store.updateState(applyPreset(store.state.peek(), preset));
      if (preset.section) store.layout.openSection(preset.section);
      lastApplied.value = { message: preset.message, state: store.state.peek() };
    } catch (error) {
      // A change of the settings interrupts the call, and needs no message.
      if (isCurrent()) store.errors.show(/** @type {Error} */ (error).message);
    } finally {
      unsubscribe();
      pendingId.value = null;
      store.tasks.setPending(pendingId, false);
    }
  }

  /** @param {import("eigenlens").MethodInfo | undefined} method */
  return function renderPresetButtons(method) {
    if (!method?.presets.length || method.unavailable) return null;
    const isBusy = pendingId.value !== null;
    /** @param {Preset} preset */
    const renderButton = ({ id, label, help }) =>
      html`<button class="chip action" title=${help} aria-disabled=${isBusy} @click=${() => isBusy || runPreset(method.id, id)}>${label}</button>`;
    const applied = lastApplied.value;
    const message = applied && matchesPreset(store.state.value, applied.state) ? applied.message : "";
    return html`<div class="presets" role="group" aria-label="Presets" ?inert=${store.isResultStale.value}>
      ${method.presets.map(renderButton)}<p role="status">${isBusy ? "Working…" : message}</p>
    </div>`;
  };
}
