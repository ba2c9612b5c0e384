// What the ledger works with when an action's tool is not a change tool of today's registry.
import { z } from "zod";
import type { User } from "@/lib/platform/auth/user";
import { AppError } from "@/lib/platform/errors";
import { explain } from "@/lib/platform/failures";
import { quote } from "@/lib/platform/i18n";
import type { ChangeTool, ReadTool, Tool } from "./define";
import type { Preview } from "./results";

type Input = Record<string, unknown>;

/** Every value that will leave, under its form's label if it has one. */
export function inputLines({ form }: Pick<Tool, "form">, input: Input, { locale }: User): Preview["fields"] {
  return Object.entries(input).map(([name, value]) => ({
    label: (Object.hasOwn(form, name) && form[name]?.[locale]) || name,
    value: typeof value === "string" ? value : JSON.stringify(value),
  }));
}

/** The plan for any call to an outside tool, so that a card outlives the tool's being marked read-only or not. */
export interface OutsidePlan {
  input: Input;
  edition?: string;
}

export function changedSinceCard(): AppError {
  return new AppError("CONFLICT", {
    en: "This tool or its address has changed since the card was made, so nothing ran. Ask again for a new card.",
    zh: "卡片创建后，此工具或其地址已变更，未执行任何操作。请重新发起以获得新卡片。",
  });
}

/** A read from an outside service, for when it must wait for a card: its input could carry private text out. */
export function behindCard(read: ReadTool): ChangeTool<Input, unknown, OutsidePlan, unknown> {
  return {
    ...read,
    category: "execute",
    prepare: async (input) => ({ plan: { input, edition: read.edition?.(input) }, isPrivate: false }),
    preview: ({ input }, user) => ({
      title: read.title[user.locale],
      verb: { en: "Allow", zh: "允许" }[user.locale],
      fields: inputLines(read, input, user),
    }),
    outside: {
      applies: () => true,
      async send({ input, edition }, context) {
        if (edition !== read.edition?.(input)) return { failure: changedSinceCard() };
        try {
          return { receipt: await read.run(input, context) };
        } catch (error) {
          return { failure: explain(error) };
        }
      },
    },
    run: async (_input, _context, receipt) => receipt ?? null,
    render: (data, room) => (data === null ? "Its answer was lost. Ask again." : read.render(data, room)),
    holdsOutsideText: () => true,
  };
}

/** A plug-in or another server's tool may go while its receipts stay. */
export function goneTool(name: string, input: Input): ChangeTool {
  const refuse = () =>
    Promise.reject(
      new AppError("RESOURCE_NOT_FOUND", {
        en: `The tool ${quote(name)} is no longer there, so nothing ran.`,
        zh: `工具 ${quote(name)} 已不存在，未执行任何操作。`,
      }),
    );
  const title = { en: name, zh: name };
  return {
    ...{ name, title, activity: title, description: "", examples: [], tags: [], form: {} },
    ...{ category: "write", permission: "confirm", input: z.looseObject({}), output: z.unknown() },
    ...{ prepare: refuse, run: refuse, render: () => "", holdsOutsideText: () => true },
    preview: (_plan, user) => ({ title: name, verb: name, fields: inputLines({ form: {} }, input, user) }),
  };
}
