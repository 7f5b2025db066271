// The constants that build.js substitutes.

/** The bundle of worker/entry.js. */
declare const WORKER_SOURCE: string;

/** The parsed files of www/lessons. */
declare const LESSONS: unknown[];
