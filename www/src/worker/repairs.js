// Resolves a request's method, options and columns against the loaded table, and records what had to be changed.
import { methods } from "eigenlens";
import { selectDefaultMethod } from "../lib/default-method.js";
import { filterKeys } from "../lib/objects.js";

/**
 * @typedef {import("../lib/fit-types.js").FitRequest} FitRequest
 * @typedef {import("../lib/fit-types.js").Repairs} Repairs
 */

/** What the names of each field's entries start with in a link. */
const LINK_PREFIXES = { dataOptions: "data.", roles: "role.", cellEdits: "cell.", options: "" };

/**
 * If `accepted` lacks entries of `requested`, records those as rejected and `accepted` as the value of `field`.
 * @param {Repairs} repairs
 * @param {keyof typeof LINK_PREFIXES} field
 * @param {object} requested
 * @param {object} accepted
 */
export function recordRejections({ corrections, rejectedFields }, field, requested, accepted) {
  const names = Object.keys(requested).filter((name) => !Object.hasOwn(accepted, name));
  if (names.length > 0) Object.assign(corrections, { [field]: accepted });
  for (const name of names) rejectedFields.push(LINK_PREFIXES[field] + name);
}

/**
 * Returns the names of the color and shape columns. The color column defaults to the first label column.
 * @param {FitRequest} request
 * @param {import("eigenlens").Summary} summary
 * @param {Repairs} repairs
 */
export function resolveColumns(request, { columns }, { corrections, rejectedFields }) {
  const requestedColor = columns.find(({ name }) => name === request.colorColumn);
  const color =
    request.colorColumn === "" ? undefined : (requestedColor ?? columns.find(({ role }) => role === "label"));
  const shape = columns.find(({ name }) => name === request.shapeColumn);
  if (request.colorColumn && !requestedColor && !request.view.distortion) {
    corrections.colorColumn = null;
    rejectedFields.push("colour");
  }
  if (request.shapeColumn && !shape) {
    corrections.shapeColumn = null;
    rejectedFields.push("shape");
  }
  return { colorColumn: color?.name ?? null, shapeColumn: shape?.name ?? null };
}

/** @param {FitRequest} request @param {import("eigenlens").Workspace} workspace @param {Repairs} repairs */
export function resolveMethod({ method, allowsMethodFallback, repair }, workspace, repairs) {
  const isExplicit = method !== null && !allowsMethodFallback;
  if (isExplicit && repair !== "all") return method;
  const catalog = workspace.listMethods();
  if (isExplicit) {
    if (catalog.some(({ id }) => id === method)) return method;
    repairs.rejectedFields.push("method");
  }
  return selectDefaultMethod(catalog, method);
}

/**
 * Returns the request's options with the private ones of `inheritedOptions`.
 * @param {FitRequest} request
 * @param {string} method
 * @param {Repairs} repairs
 */
export function resolveOptions({ options, inheritedOptions }, method, { corrections }) {
  if (!inheritedOptions) return options;
  const params = methods().find(({ id }) => id === method)?.params ?? [];
  const privateOptions = filterKeys(inheritedOptions, (name) =>
    params.some((param) => param.name === name && param.private),
  );
  const mergedOptions = { ...privateOptions, ...options };
  Object.assign(corrections, { options: mergedOptions });
  return mergedOptions;
}
