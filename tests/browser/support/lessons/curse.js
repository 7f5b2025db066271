import { isClose } from "../lesson-checks.js";

const getOccupiedShare = ({ getNumber }) => getNumber("cells.occupied") / getNumber("cells.cells");

export const ASSERTIONS = [
  ({ getNumber }) =>
    getNumber("cells.cells") === getNumber("data.parts") ** getNumber("data.columns") &&
    getNumber("cells.occupied") === getNumber("cells.cells"),
  (context) => context.getNumber("cells.cells") === 125 && getOccupiedShare(context) < 0.85,
  ({ getNumber }) => getNumber("cells.cells") === 5 ** 10 && getNumber("cells.occupied") <= 200,
  ({ getNumber }) => getNumber("spread.ratio") < 0.1,
  ({ getNumber }) => getNumber("spread.ratio") > 0.75,
];

export const TRIES = [
  {
    set: { "data.parts": 10 },
    check: (context) => context.getNumber("cells.cells") === 100 && getOccupiedShare(context) < 0.95,
  },
  [
    {
      set: { "data.columns": 4 },
      check: (context) => context.getNumber("cells.cells") === 625 && getOccupiedShare(context) < 0.3,
    },
    { set: { "data.columns": 4, "data.size": 5000 }, check: (context) => getOccupiedShare(context) > 0.99 },
  ],
  {
    set: { "data.size": 100_000 },
    check: (context) => context.getNumber("data.size") === 100_000 && getOccupiedShare(context) < 0.02,
  },
  {
    set: { "data.columns": 50 },
    check: ({ getNumber }) => getNumber("data.columns") === 50 && getNumber("spread.ratio") > 0.6,
  },
  { set: { "data.columns": 21 }, check: ({ getNumber }) => isClose(getNumber("spread.ratio"), 0.5, 0.02) },
];
