import { resolve } from "node:path";

/** Deskhand's own checkout. The bundle in dist/cli lies as deep as this file, so one rule serves both. */
export const PACKAGE_ROOT: string = resolve(import.meta.dirname, "../..");
