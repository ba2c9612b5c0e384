// What another server's tool and a plug-in have in common.
import type { z } from "zod";
import { hashOf } from "@/lib/platform/hash";
import type { Text } from "@/lib/platform/i18n";
import { cut } from "@/lib/platform/validate";
import {
  defineTool,
  type FormField,
  type OpenContext,
  type SendOutcome,
  type Tool,
} from "@/lib/tools/define";
import { type JsonSchema, jsonSchemaOf } from "@/lib/tools/registry";
import { changedSinceCard, inputLines, type OutsidePlan } from "@/lib/tools/stand-ins";
import { doubtAbout } from "./doubt";

const LONGEST_HINT = 200;

export type Input = Record<string, unknown>;

interface Outside<Data> {
  name: string;
  description: string;
  title: Text;
  source: string;
  tags: string[];
  examples: object[];
  input: z.ZodType<Input>;
  output: z.ZodType<Data>;
  timeoutSeconds: number;
  offBecause?: Text;
  isReadOnly: boolean;
  /** Changes with its definition, its code or its address. */
  edition: string;
  /** The data after "It arrived". */
  noAnswer: Data;
  /** A `failure` means that it did nothing. Anything thrown leaves that in doubt. */
  call(input: Input, context: OpenContext): Promise<SendOutcome<Data>>;
  render(data: Data): string;
}

/** Labelled by the fields' own names, since a card must say where each value goes and a title could mislead. */
function formOf(input: z.ZodType): Record<string, FormField> {
  const { properties = {} }: JsonSchema = jsonSchemaOf(input);
  const fields = Object.entries(properties).map(([name, field]) => {
    const { description } = field as JsonSchema;
    const hint = typeof description === "string" ? cut(description, LONGEST_HINT) : undefined;
    return [name, { en: name, zh: name, hint }];
  });
  return Object.fromEntries(fields);
}

export function outsideTool<Data>({
  isReadOnly,
  edition,
  noAnswer,
  call,
  ...described
}: Outside<Data>): Tool {
  const { name, title, input } = described;
  const common = {
    ...described,
    activity: { en: `Running ${title.en}…`, zh: `正在运行 ${title.zh}…` },
    form: formOf(input),
    holdsOutsideText: () => true,
    errorsHoldOutsideText: true as const,
  };
  if (isReadOnly) {
    return defineTool<Input, Data>({
      ...common,
      ...{ category: "read", permission: "auto", asksOutside: true, edition: () => edition },
      async run(given, context) {
        const outcome = await call(given, context);
        if ("failure" in outcome) throw outcome.failure;
        return outcome.receipt;
      },
    });
  }
  return defineTool<Input, Data, OutsidePlan, Data, unknown>({
    ...common,
    ...{ category: "write", permission: "confirm", sends: () => true },
    prepare: async (given) => ({
      plan: { input: given, edition },
      isPrivate: false,
      fingerprint: hashOf([name, given]),
    }),
    preview: (plan, user) => ({
      title: title[user.locale],
      verb: { en: "Run", zh: "运行" }[user.locale],
      fields: inputLines(common, plan.input, user),
    }),
    outside: {
      applies: () => true,
      doubt: doubtAbout,
      send: async (plan, context) =>
        plan.edition === edition ? call(plan.input, context) : { failure: changedSinceCard() },
    },
    run: async (_plan, _context, data) => data ?? noAnswer,
  });
}
