// What can be known, on saving, about the workflows that one calls.
import { type JsonSchema, jsonSchemaOf, type Registry } from "@/lib/tools/registry";
import { calledBy, type Definition, keyOf, type Step } from "./definition";

const TEXT: JsonSchema = { type: "string" };

export class Called {
  private readonly definitions: Map<string, Definition>;
  private readonly outputs = new Map<Definition, JsonSchema>();

  /** As a bundle has them, so none of them calls itself. */
  constructor(
    private readonly registry: Registry,
    definitions: [key: string, definition: Definition][],
  ) {
    this.definitions = new Map(definitions);
  }

  by(step: Step): Definition | undefined {
    const name = calledBy(step);
    return name === undefined ? undefined : this.definitions.get(keyOf(name));
  }

  /** What a step's `as` stands for. */
  shapeOf(step: Step): JsonSchema {
    const tool = this.registry.find(step.tool);
    const properties = { run_id: TEXT, name: TEXT, state: TEXT, outputs: this.outputsOf(this.by(step)) };
    const one: JsonSchema =
      calledBy(step) !== undefined ? { type: "object", properties } : tool ? jsonSchemaOf(tool.output) : {};
    return step.for_each ? { type: "array", items: one } : one;
  }

  private outputsOf(definition: Definition | undefined): JsonSchema {
    if (!definition) return {};
    if (!this.outputs.has(definition)) {
      const named = definition.steps.flatMap((step) =>
        step.as ? [[step.as, this.shapeOf(step)] as const] : [],
      );
      const properties = Object.fromEntries(named);
      this.outputs.set(definition, { type: "object", properties, additionalProperties: false });
    }
    return this.outputs.get(definition)!;
  }
}
