// The error messages of storage operations.

export const SAVE_FAILED =
  "This browser could not keep a copy of your work, so a reload would lose it. Save a project from Export.";
export const KEEP_FAILED = "This browser could not keep your work after the tab closes. Save a project from Export.";
export const READ_FAILED = "What this browser kept could not be read.";
export const DELETE_FAILED = "This browser's storage could not be cleared.";
