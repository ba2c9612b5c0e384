// The browser imports this file.

export const MOST_STEPS = 50;
export const MOST_CALLS = 500;
/** In all the loops of a run, whether or not their condition lets them through. */
export const MOST_ITEMS = 10_000;
/** Workflows inside workflows, the outermost included. */
export const MOST_LEVELS = 5;
/** As JSON: a definition, one step's input, and all the inputs and results of a run. */
export const MOST_CHARACTERS = { definition: 200_000, input: 1_000_000, run: 10_000_000 } as const;

/** An input that a step uses and nobody declared is "any". */
export const INPUT_TYPES = ["text", "number", "boolean", "date", "person", "file", "list", "any"] as const;
export const ON_ERROR = ["abort", "skip", "retry"] as const;

/** How long "retry" waits before each further try. */
export const RETRY_AFTER_SECONDS: readonly number[] = [2, 10, 60];
