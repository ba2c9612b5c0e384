// The whole interface of a plug-in. docs/plugins.md explains it, with examples.

export interface PluginContext {
  user: { name: string; email: string; timeZone: string; locale: "en" | "zh" };
  now: Date;
  /** Ends the call with this message, and vouches that nothing was changed. */
  refuse(message: string): never;
}

export interface PluginDefinition {
  /** Lower-case letters, digits and underscores, with a verb first: `count_words`. */
  name: string;
  /** For the model: what it does, and when to use it. */
  description: string;
  /** For people. The default is the name. */
  title?: string | { en: string; zh: string };
  /** A JSON Schema for each field. Calls are checked against it, and a field that it lacks is refused. */
  input?: { type?: "object"; properties: Record<string, Record<string, unknown>>; required?: string[] };
  examples?: Record<string, unknown>[];
  /** True if it changes nothing, so that it needs no card. The default is false. */
  readOnly?: boolean;
  /** The default is 10. */
  timeoutSeconds?: number;
}

/** The default export of a `.js` or `.mjs` file in the data folder's `plugins/`. */
export interface Plugin<Input = Record<string, unknown>> extends PluginDefinition {
  /** Returns the result's `data`, which must survive JSON. Anything but an object is wrapped as `{ result }`. */
  run(input: Input, context: PluginContext): unknown;
}
