// What the workflow pages need to know in order to write a workflow with forms.
import type { User } from "@/lib/platform/auth/user";
import { isAppError } from "@/lib/platform/errors";
import type { Text } from "@/lib/platform/i18n";
import { isChangeTool, type Tool } from "@/lib/tools/define";
import type { Ledger } from "@/lib/tools/ledger/ledger";
import { parseInput } from "@/lib/tools/parse-input";
import { type JsonSchema, jsonSchemaOf } from "@/lib/tools/registry";
import { checkWhole } from "./check-whole";
import { canBeStep, canRetry, type checkDefinition, RUN_SHAPE, type Written } from "./language/check";
import { keyOf, type Step } from "./language/definition";
import { narrow } from "./language/paths";
import { findSaved, workflowChoices } from "./library";
import { type Readable, readable } from "./readable";
import { readWorkflowFile } from "./yaml-file";

/** What a reference can reach in a value: an object's fields, or a list's item. */
export interface Shape {
  fields?: Record<string, Shape>;
  item?: Shape;
}

export interface StepTool {
  name: string;
  title: string;
  /** Its first tag, or where it comes from. */
  group: string;
  canRetry: boolean;
  result: Shape;
}

export interface Palette {
  tools: StepTool[];
  run: Shape;
}

/** `step` counts from 0, and is null for the workflow as a whole. */
export interface Finding {
  step: number | null;
  message: string;
}

export interface Findings {
  problem: Finding | null;
  remarks: Finding[];
}

/** A file's workflow, not yet saved. */
export interface Inspection {
  workflow: Readable;
  remarks: string[];
  /** The version of the workflow that has its name, or 0. */
  replaces: number;
  freeName: string;
  /** The titles of its steps that can send, and of those that delete or overwrite. */
  sends: string[];
  deletes: string[];
}

const DEEPEST_FIELD = 4;

function toShape(schema: unknown, room = DEEPEST_FIELD): Shape {
  const { type, items, properties } = narrow(schema as JsonSchema);
  if (type === "array") return { item: room > 0 ? toShape(items, room - 1) : {} };
  if (!properties || room === 0) return {};
  const fields = Object.entries(properties).filter(([name]) => name !== "outside_text");
  return { fields: Object.fromEntries(fields.map(([name, field]) => [name, toShape(field, room - 1)])) };
}

/** The checker says which step it means at the start of what it says. */
function toFinding(text: Text, { locale }: User): Finding {
  const number = /^Step (\d+) \(/.exec(text.en)?.[1];
  if (!number) return { step: null, message: text[locale] };
  return { step: Number(number) - 1, message: text[locale].replace(/^.*?(\): |）：)/, "") };
}

export class Editor {
  readonly readable: typeof readable = readable;

  constructor(private readonly ledger: Ledger) {}

  palette(user: User): Palette {
    const toStepTool = (tool: Tool): StepTool => ({
      ...{ name: tool.name, title: tool.title[user.locale], group: tool.source ?? tool.tags[0] ?? "other" },
      ...{ canRetry: canRetry(tool), result: toShape(jsonSchemaOf(tool.output)) },
    });
    return {
      tools: this.ledger.registry.enabled(user).filter(canBeStep).map(toStepTool),
      run: toShape(RUN_SHAPE),
    };
  }

  /** The name itself, or with the first number that no workflow or template has. */
  async freeName(user: User, name: string): Promise<string> {
    const choices = await workflowChoices({ db: this.ledger.platform.db, user });
    const taken = new Set(choices.map(({ value }) => keyOf(value)));
    let free = name.slice(0, 100);
    for (let number = 2; taken.has(keyOf(free)); number++) free = `${name.slice(0, 94)} (${number})`;
    return free;
  }

  /** What saving would say, with nothing saved. */
  async check(user: User, input: unknown, id: string | null): Promise<Findings> {
    try {
      const { remarks } = await this.examine(user, input, id);
      return { problem: null, remarks: remarks.map((remark) => toFinding(remark, user)) };
    } catch (error) {
      if (!isAppError(error)) throw error;
      return { problem: toFinding(error.text, user), remarks: [] };
    }
  }

  async inspect(user: User, file: Buffer): Promise<Inspection> {
    const { registry, platform } = this.ledger;
    const { definition, remarks } = await this.examine(user, await readWorkflowFile(file, user), null);
    const titles = (isMeant: (tool: Tool, step: Step) => unknown) => {
      const steps = definition.steps.filter((step) => isMeant(registry.find(step.tool)!, step));
      return [...new Set(steps.map(({ tool }) => registry.find(tool)!.title[user.locale]))];
    };
    return {
      workflow: readable(definition),
      remarks: remarks.map((remark) => remark[user.locale]),
      replaces: (await findSaved({ db: platform.db, user }, definition.name))?.version ?? 0,
      freeName: await this.freeName(user, definition.name),
      sends: titles(
        (tool) => isChangeTool(tool) && (tool.category === "communicate" || tool.sends || tool.outside),
      ),
      deletes: titles(({ name }, { input }) => /^(delete|cancel)_/.test(name) || input.overwrite),
    };
  }

  private async examine(
    user: User,
    input: unknown,
    id: string | null,
  ): Promise<ReturnType<typeof checkDefinition>> {
    const { registry, platform } = this.ledger;
    const written = parseInput(registry.require("save_workflow", user), input) as unknown as Written;
    return checkWhole({ db: platform.db, user }, registry, written, id);
  }
}
