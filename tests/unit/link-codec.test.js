import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { DEFAULT_CAMERA } from "../../www/src/lib/camera.js";
import { formatRows } from "../../www/src/lib/row-ranges.js";
import { RowSet } from "../../www/src/lib/row-set.js";
import { formatView, parseView } from "../../www/src/model/link-codec.js";
import { INITIAL_VIEW, inheritPrivateFields, removePrivateFields } from "../../www/src/model/view-state.js";
import { require } from "./support.js";

const { randomLcg, range } = require("d3");

const SEED_COUNT = 500;
const TEXT_FRAGMENTS = ["a", "Z", "7", " ", ",", "&", "=", "#", "%2C", "+", ".", "é", "漢", "😀", '"', "<", "\n"];

const FULL_LINK =
  "data=upload-a&data.sheet=Spring&role.plot+id=label&method=cca&left=x&left=y&exclude=1-3,7&metadata=upload-b" +
  "&guests=upload-c&input=3,1&axes=2,3&colour=%28distortion%29&shape=kind&outline=hull&names=all&density=true" +
  "&section=Data+table&compare=methods&angle=12.5&probe=0.25,-1&show=axes,line&hide=guests" +
  "&input.camera=0,0.5,2,0,0&camera=1,-1,0.5,0.1,0.2&turn=-1,0,0,1&iteration=40&focus=5,9&select=2-4,8";

const PUBLIC_STYLE_LINK =
  "style.size=1.5&style.opacity=0.4&style.grid=false&style.groupNames=true" +
  "&figure.width=90&figure.height=70&figure.type=7&figure.dpi=600&figure.notes=false&figure.counts=false";

const PRIVATE_STYLE_LINK = new URLSearchParams({
  "style.columns": '{"ward":{"scale":"ordered","order":["north"],"labels":{"south":"Oncology"}}}',
  "style.title.projection": "Trial 7",
});

/** Returns a view in which every value is one that a link represents exactly. */
function createRandomView(seed) {
  const random = randomLcg(seed);
  const getInteger = (limit) => Math.floor(random() * limit);
  const pickItem = (items) => items[getInteger(items.length)];
  const createList = (maxLength, createItem) => range(getInteger(maxLength + 1)).map(createItem);
  const createText = () => createList(6, () => pickItem(TEXT_FRAGMENTS)).join("");
  const createDecimal = () => (getInteger(20_001) - 10_000) / 10_000;
  const createIndices = () => createList(3, () => getInteger(100_000));
  const createRecord = (createValue) => Object.fromEntries(createList(3, () => [`_${createText()}`, createValue()]));
  const createOption = () => pickItem([createText(), [createText(), createText()]]);
  const createCamera = () => {
    const zoom = 1 + getInteger(999);
    const camera = { yaw: createDecimal(), pitch: createDecimal(), zoom, panX: createDecimal(), panY: createDecimal() };
    return pickItem([DEFAULT_CAMERA, camera]);
  };
  const createKey = () => pickItem([createText(), "__proto__", "constructor", "a.b,<c>"]);
  const createMap = (createValue) => Object.fromEntries(createList(3, () => [createKey(), createValue()]));
  const createColumnStyle = () => {
    const fields = {
      scale: pickItem(["distinct", "ordered", "log"]),
      order: createList(4, createKey),
      labels: createMap(createText),
      colors: createMap(
        () =>
          `#${getInteger(2 ** 24)
            .toString(16)
            .padStart(6, "0")}`,
      ),
    };
    return Object.fromEntries(Object.entries(fields).filter(() => random() < 0.7));
  };
  const state = {
    ...INITIAL_VIEW.state,
    dataId: pickItem(["iris", "drawn", "upload-1"]),
    dataOptions: createRecord(createOption),
    previousDataOptions: null,
    preferredMethod: null,
    roles: createRecord(() => pickItem(["feature", "label", "name", "ignored"])),
    metadataId: pickItem([null, "upload-2"]),
    newRowsId: pickItem([null, "upload-3"]),
    method: pickItem([null, "pca", "umap"]),
    options: createRecord(createOption),
    inputAxes: createIndices(),
    axes: createIndices(),
    colorColumn: pickItem([null, createText()]),
    section: pickItem([null, "against-pca", "data-table", "de-noising", "your-line", "unlisted-id"]),
    overlays: Object.fromEntries(createList(4, (index) => [`overlay-${index}`, random() < 0.5])),
    compareBy: pickItem([null, "methods", "perplexity"]),
    shapeColumn: pickItem([null, createText()]),
    outline: pickItem([null, "data", "mean", "hull"]),
    rowLabels: pickItem([null, "all", "selected", "none"]),
    showDensity: random() < 0.5,
    appearance: {
      pointScale: (30 + getInteger(271)) / 100,
      pointOpacity: pickItem([null, (5 + getInteger(96)) / 100]),
      showsGrid: random() < 0.5,
      showsGroupNames: random() < 0.5,
    },
    columnStyles: createMap(createColumnStyle),
    titles: createMap(createText),
    figureOptions: {
      widthMm: (400 + getInteger(5601)) / 10,
      heightMm: 30 + getInteger(571),
      fontSizePt: (10 + getInteger(63)) / 2,
      dpi: pickItem([72, 300, 1200]),
      showsNotes: random() < 0.5,
      showsCounts: random() < 0.5,
    },
    lineAngle: getInteger(360) / 2,
    decodePosition: createList(3, createDecimal),
  };
  const viewport = {
    cameras: { input: createCamera(), projection: createCamera() },
    alignment: createList(9, () => 2 * random() - 1),
    iteration: pickItem([null, getInteger(5000)]),
    focusedRows: createIndices(),
    selectedRows: pickItem([null, new RowSet([0, ...range(1, 40).filter(() => random() < 0.5)])]),
  };
  return { state, viewport };
}

/** Makes a `RowSet` and a `RowRanges` comparable. */
const normalizeViewport = (viewport) => ({
  ...viewport,
  selectedRows: viewport.selectedRows && formatRows(viewport.selectedRows),
});

test("parseView inverts formatView for random views", () => {
  for (let seed = 1; seed <= SEED_COUNT; seed++) {
    const expected = createRandomView(seed);
    const link = formatView(expected);
    const actual = parseView(link);
    assert.deepEqual(actual.invalidFields, [], `seed ${seed}`);
    assert.deepEqual(actual.state, expected.state, `seed ${seed}`);
    assert.deepEqual(normalizeViewport(actual.viewport), normalizeViewport(expected.viewport), `seed ${seed}`);
    assert.equal(formatView(actual), link, `seed ${seed}`);
  }
});

test("formatView gives a link without invalid fields after parseView reads a truncated link", () => {
  for (let length = 0; length <= FULL_LINK.length; length++) {
    const repairedLink = formatView(parseView(FULL_LINK.slice(0, length)));
    assert.deepEqual(parseView(repairedLink).invalidFields, [], repairedLink);
  }
});

test("parseView turns off a set's kernel PCA defaults in a version 1 view that may use them", () => {
  const getDataOptions = (link) => parseView(formatView(parseView(link))).state.dataOptions;
  for (const link of ["data=spiral&method=kpca", "data=moons&method=kpca&v=1", "data=rings&compare=methods&v=1"]) {
    assert.deepEqual(getDataOptions(link), { kernelDefaults: "false" }, link);
  }
  for (const link of ["data=spiral&method=kpca&v=2", "data=spiral&method=pca", "data=iris&method=kpca"]) {
    assert.deepEqual(getDataOptions(link), {}, link);
  }
});

test("formatView keeps the stored names and order of every field", () => {
  const view = parseView(FULL_LINK);
  assert.deepEqual(view.state.options, { left: ["x", "y"], exclude: "1-3,7" });
  assert.deepEqual(view.state.inputAxes, [2, 0]);
  assert.equal(formatView(view), `${FULL_LINK}&v=2`);
  assert.equal(formatView(INITIAL_VIEW), "data=iris&v=2");
});

test("parseView maps a section's English title to its id", () => {
  assert.equal(parseView("section=Against+PCA").state.section, "against-pca");
  assert.equal(parseView("section=De-noising").state.section, "de-noising");
  assert.equal(parseView("section=Data+table").state.section, "data-table");
});

test("parseView lists invalid fields and uses their defaults", () => {
  const actual = parseView("axes=0&camera=0,0,0,0,0&iteration=1.5&select=4-2&guests=iris&role.a=boss&outline=box");
  assert.deepEqual(actual.invalidFields, ["iteration", "select", "camera", "guests", "axes", "outline", "role.a"]);
  assert.deepEqual(actual.state, INITIAL_VIEW.state);
  assert.deepEqual(actual.viewport, INITIAL_VIEW.viewport);
});

test("parseView reads the view of every built-in lesson step", () => {
  const directory = new URL("../../www/lessons/", import.meta.url);
  const steps = readdirSync(directory).flatMap((name) => JSON.parse(readFileSync(new URL(name, directory))).steps);
  assert.ok(steps.length > 0);
  for (const { view } of steps) {
    const { invalidFields, state } = parseView(view);
    assert.deepEqual(invalidFields, [], view);
    assert.match(state.section ?? "", /^[a-z-]*$/, view);
  }
});

test("removePrivateFields drops an upload's column names, rows and read options", () => {
  const link = formatView(removePrivateFields(parseView(`${FULL_LINK}&dims=3`), ["dims"]));
  assert.doesNotMatch(link, /Spring|plot|left|exclude|kind|upload-b|upload-c|probe|focus|select/);
  assert.match(link, /^data=upload-a&method=cca&dims=3&input=3,1&/);
});

test("inheritPrivateFields restores what removePrivateFields dropped, for the same table only", () => {
  const source = parseView(FULL_LINK);
  const linkView = removePrivateFields(source, []);
  const { state, viewport, inheritedOptions } = inheritPrivateFields(linkView, source);
  assert.equal(formatView({ state: { ...state, options: inheritedOptions }, viewport }), `${FULL_LINK}&v=2`);
  const otherSheetView = parseView("data=upload-a&data.sheet=Autumn");
  assert.equal(inheritPrivateFields(otherSheetView, source), otherSheetView);
});

test("parseView rejects style and figure fields that are malformed or out of range", () => {
  const invalidColumnStyles = [
    "{",
    "null",
    "[]",
    '{"a":null}',
    '{"a":{"scale":"cubic"}}',
    '{"a":{"order":"b"}}',
    '{"a":{"labels":{"b":1}}}',
    '{"a":{"colors":{"b":"red"}}}',
    '{"a":{"colors":{"b":["#112233"]}}}',
    '{"a":{"constructor":1}}',
  ];
  const invalidEntries = [
    ...invalidColumnStyles.map((text) => ["style.columns", text]),
    ["style.size", "3.1"],
    ["style.opacity", "0"],
    ["style.grid", "off"],
    ["style.title.projection", "x".repeat(201)],
    ["figure.width", "39"],
    ["figure.dpi", "NaN"],
  ];
  for (const [name, text] of invalidEntries) {
    const { invalidFields, state } = parseView(new URLSearchParams({ [name]: text }));
    assert.deepEqual(invalidFields, [name], text);
    assert.deepEqual(state, INITIAL_VIEW.state, text);
  }
});

test("titles and column styles are private for an upload, and public for built-in data", () => {
  const styleLink = `${PRIVATE_STYLE_LINK}&${PUBLIC_STYLE_LINK}`;
  const source = parseView(`data=upload-a&${styleLink}`);
  const linkView = removePrivateFields(source, []);
  assert.equal(formatView(linkView), `data=upload-a&${PUBLIC_STYLE_LINK}&v=2`);
  assert.deepEqual(inheritPrivateFields(linkView, source).state, source.state);

  const builtInView = parseView(styleLink);
  assert.deepEqual(removePrivateFields(builtInView, []).state, builtInView.state);
  assert.doesNotMatch(formatView(removePrivateFields(parseView(`metadata=upload-b&${styleLink}`), [])), /ward|Trial/);
});
