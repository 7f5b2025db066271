// A button and its popover, which pick the features of a correlation circle.
import { html, render } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { findMatchingNames } from "../../model/name-search.js";
import { renderCheckbox } from "../controls/inputs.js";
import { withInputValue } from "../dom.js";

/** Picked features are listed in addition. */
const MAX_LISTED_COUNT = 100;

export class FeaturePicker {
  element = Object.assign(document.createElement("div"), { className: "feature-picker" });
  #popover = Object.assign(document.createElement("div"), {
    popover: "auto",
    role: "dialog",
    ariaLabel: "Variables to draw",
  });
  #store;
  /** @type {import("eigenlens").FeatureChoices | null} */
  #choices = null;
  #query = "";
  /** True from "Clear" to the next pick. The state cannot represent this, since no picks mean the default. */
  #isCleared = false;

  /** @param {import("../../store/index.js").Store} store */
  constructor(store) {
    this.#store = store;
    this.#popover.addEventListener("beforetoggle", () => {
      this.#isCleared = false;
      this.#renderPopover();
    });
    // Escape closes only the popover, and leaves an enlarged card as it is.
    this.#popover.addEventListener("keydown", (event) => event.key === "Escape" && event.stopPropagation());
    render(
      html`<button class="chip" .popoverTargetElement=${this.#popover}>Variables…</button>${this.#popover}`,
      this.element,
    );
  }

  /** @param {import("eigenlens").FeatureChoices} choices */
  setChoices(choices) {
    this.#choices = choices;
    if (this.#popover.matches(":popover-open")) this.#renderPopover();
  }

  /** The state is ahead of `drawnIndices` while a request is pending. @param {import("eigenlens").FeatureChoices} choices */
  #getPickedIndices({ indices, drawnIndices }) {
    if (this.#isCleared) return [];
    const pickedIndices = this.#store.state.peek().circleFeatures.filter((index) => indices.includes(index));
    return pickedIndices.length > 0 ? pickedIndices : drawnIndices;
  }

  /** @param {number[]} circleFeatures @param {boolean} isCleared */
  #setPickedIndices(circleFeatures, isCleared) {
    this.#isCleared = isCleared;
    if (!isCleared) this.#store.updateState({ circleFeatures });
    this.#renderPopover();
  }

  #renderPopover() {
    if (!this.#choices) return;
    const { names, indices, maxDrawnCount } = this.#choices;
    const picked = this.#getPickedIndices(this.#choices);
    const matches = findMatchingNames(names, this.#query);
    const listed = matches.filter((choice, rank) => rank < MAX_LISTED_COUNT || picked.includes(indices[choice]));
    const isFull = picked.length >= maxDrawnCount;
    /** @param {number} choice */
    const renderChoice = (choice) => {
      const index = indices[choice];
      const isPicked = picked.includes(index);
      const toggle = () => {
        const next = isPicked ? picked.filter((other) => other !== index) : [...picked, index];
        this.#setPickedIndices(next, next.length === 0);
      };
      return renderCheckbox(names[choice], isPicked, toggle, { isDisabled: isFull && !isPicked });
    };
    /** @param {string} query */
    const setQuery = (query) => {
      this.#query = query;
      this.#renderPopover();
    };
    const status = `${picked.length} picked${isFull ? ", the most that can be drawn" : ""}. Lists ${listed.length} of ${names.length.toLocaleString("en")}, strongest first.`;
    render(
      html`<input type="search" autofocus placeholder="Find a variable" aria-label="Find a variable" @input=${withInputValue(setQuery)} />
        <div class="tools">
          <button class="chip" @click=${() => this.#setPickedIndices([], false)}>The strongest</button>
          <button class="chip" @click=${() => this.#setPickedIndices([], true)}>Clear</button>
        </div>
        <div class="choices">${repeat(listed, (choice) => indices[choice], renderChoice)}</div>
        <p role="status">${status}</p>`,
      this.#popover,
    );
  }
}
