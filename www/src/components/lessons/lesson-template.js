// Substitutes a fit's numbers for the references, such as `[[scree.share%]]`, in a step's text and formula.
import { format } from "d3";
import { html } from "lit-html";
import temml from "temml";
import { formatPercent } from "../../lib/format.js";
import { LIVE_NUMBER_PATTERN } from "../../model/lesson.js";

/** @typedef {(sourceId: string, name: string) => number | undefined} NumberLookup */

/** A formula's line may break after these. */
const BREAK_OPERATORS = [..."=≈≤≥<>∝←→+−"];

/**
 * A source id is a diagnostic's id, "param" for the method's parameters, or "data" for the data set's.
 * @param {import("../../model/fit-result.js").FitResult} result
 * @returns {NumberLookup}
 */
export function createNumberLookup({ snapshot, table }) {
  const diagnostics = [...(snapshot.scene?.requestedDiagnostics ?? []), snapshot.inputChart];
  const paramsBySourceId = new Map([
    ["param", snapshot.params],
    ["data", table.params],
  ]);
  return (sourceId, name) => {
    const params = paramsBySourceId.get(sourceId);
    const value = params
      ? params.find((param) => param.name === name)?.value
      : diagnostics.find((diagnostic) => diagnostic?.id === sourceId)?.numbers[name];
    return typeof value === "number" ? value : undefined;
  };
}

/**
 * `exponent` is a power of ten, which only a very small or very large `value` has.
 * @param {number} value
 * @param {boolean} isPercentage
 * @returns {{ digits: string, exponent?: string }}
 */
function formatParts(value, isPercentage) {
  if (isPercentage) return { digits: formatPercent(value) };
  const magnitude = Math.abs(value);
  if (magnitude === 0 || (magnitude >= 1e-4 && magnitude < 1e9))
    return { digits: format(magnitude >= 1000 ? ",.0f" : ".3~r")(value) };
  const [digits, exponent] = format(".1~e")(value).split(/e\+?/);
  return { digits, exponent };
}

/** @param {RegExpMatchArray} reference A match of `LIVE_NUMBER_PATTERN`. @param {NumberLookup} lookUpNumber */
function renderNumber([, sourceId, name, percentSign], lookUpNumber) {
  const value = lookUpNumber(sourceId, name);
  const { digits, exponent } = value === undefined ? { digits: "…" } : formatParts(value, Boolean(percentSign));
  return html`<data value=${value ?? ""} data-name="${sourceId}.${name}">${digits}${exponent && html` × 10<sup>${exponent}</sup>`}</data>`;
}

/** @param {string} text @param {NumberLookup} lookUpNumber */
export function renderLessonText(text, lookUpNumber) {
  const parts = [];
  let offset = 0;
  for (const reference of text.matchAll(LIVE_NUMBER_PATTERN)) {
    parts.push(text.slice(offset, reference.index), renderNumber(reference, lookUpNumber));
    offset = reference.index + reference[0].length;
  }
  return [...parts, text.slice(offset)];
}

/** @param {number | undefined} value @param {boolean} isPercentage */
function formatTexNumber(value, isPercentage) {
  if (value === undefined) return "{\\ldots}";
  const { digits, exponent } = formatParts(value, isPercentage);
  // TeX would put a space after an unbraced comma.
  const texDigits = digits.replaceAll(",", "{,}").replace(" %", "\\,\\%");
  return `{${texDigits}${exponent ? `\\times 10^{${exponent}}` : ""}}`;
}

/**
 * Groups the top level of `math` into terms, between which it can wrap. Temml does that only in inline style.
 * @param {Element} math
 */
function splitIntoTerms(math) {
  const row = math.querySelector(":scope > mrow:only-child");
  // A pair of \left and \right stretches to its own row only.
  if (!row || row.matches(":has(> [fence=true][stretchy=true][form=prefix])")) return;
  /** @type {Element[][]} */
  const terms = [[]];
  for (const child of row.children) {
    const term = terms[terms.length - 1];
    term.push(child);
    // An operator at the start of a term is a sign.
    if (term.length > 1 && child.matches("mo") && BREAK_OPERATORS.includes(child.textContent)) terms.push([]);
  }
  const termRows = terms.map((term) => {
    const termRow = /** @type {Element} */ (row.cloneNode());
    termRow.append(...term);
    return termRow;
  });
  math.replaceChildren(...termRows);
  math.setAttribute("style", "display: flex");
}

/** @param {string} line In TeX. @param {HTMLElement} container */
function renderFormulaLine(line, container) {
  temml.render(line, container, { displayMode: true, maxExpand: 100, maxSize: [10, 100] });
  if (container.firstElementChild) splitIntoTerms(container.firstElementChild);
}

/** Each line of `tex` is a separate block, which wraps after an operator. @param {string} tex @param {NumberLookup} lookUpNumber */
export function createFormulaElement(tex, lookUpNumber) {
  const substitutedTex = tex.replace(LIVE_NUMBER_PATTERN, (_, sourceId, name, percentSign) =>
    formatTexNumber(lookUpNumber(sourceId, name), Boolean(percentSign)),
  );
  const element = Object.assign(document.createElement("div"), { className: "formula" });
  for (const line of substitutedTex.split("\n"))
    renderFormulaLine(line, element.appendChild(document.createElement("div")));
  return element;
}
