/* oxlint-disable typescript/explicit-module-boundary-types -- a job's types are inferred from its function */

/**
 * What the worker can do. A job is a function of a file's bytes and some options. It may throw an AppError.
 * One with a large result is a generator: its parts travel one by one, so that receiving them stalls nothing.
 */
export const JOBS = {
  sqlite: async () => (await import("../../data/database/sqlite-job")).querySqlite,
  table: async () => (await import("../../data/reading/table-job")).readTableParts,
  report: async () => (await import("../../reports/render/job")).renderReport,
  document: async () => (await import("./document-job")).readDocumentParts,
};

export type JobName = keyof typeof JOBS;
type Job<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
export type JobOptions<Name extends JobName> = Parameters<Job<Name>>[1];
export type JobResult<Name extends JobName> =
  ReturnType<Job<Name>> extends AsyncGenerator<infer Part> ? Part[] : Awaited<ReturnType<Job<Name>>>;
