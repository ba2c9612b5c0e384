// Which of a schedule's messages its own card can approve: those with fixed recipients and fixed text.
import type { MessagePlan } from "@/lib/office/messages/plan-message";
import { hashOf } from "@/lib/platform/hash";
import type { Locale } from "@/lib/platform/i18n";
import type { ChangeTool, ToolContext } from "@/lib/tools/define";
import { parseInput } from "@/lib/tools/parse-input";
import type { Registry } from "@/lib/tools/registry";
import type { Preview } from "@/lib/tools/results";
import type { Definition } from "../language/definition";
import { fill, referencesIn } from "../language/references";
import { fitTo } from "../language/step-input";
import type { Standing } from "./schedule";

/** With any of these, the same input could send something else next time. */
const UNFIXED_FIELDS = ["attachments", "reply_to_id", "draft_id", "send_at"];

export interface StandingPlan {
  standing: Standing | null;
  /** Each such message as its own card would show it. */
  messages: { step: number; card: Record<Locale, Preview> }[];
}

export async function planStanding(
  definition: Definition,
  registry: Registry,
  context: ToolContext,
): Promise<StandingPlan> {
  const { user } = context;
  const names = new Set(["inputs", "run"]);
  const standing: Standing = { definitionHash: hashOf(definition), signatures: {}, isStaggered: false };
  const messages: StandingPlan["messages"] = [];
  for (const [index, { tool: name, input, as, for_each }] of definition.steps.entries()) {
    const isFixed =
      !for_each && referencesIn(input, names).length === 0 && !UNFIXED_FIELDS.some((field) => field in input);
    if (name === "send_message" && isFixed) {
      const tool = registry.require(name, user) as ChangeTool;
      const plain = fill(input, names, { whole: () => null, inText: () => "" }) as typeof input;
      const { plan } = await tool.prepare(
        parseInput(tool, fitTo(tool, plain, { ...user, today: "" })),
        context,
      );
      standing.signatures[index + 1] = tool.signature!(plan)!;
      standing.isStaggered ||= (plan as MessagePlan).post?.service === "feishu";
      const card = (locale: Locale) => tool.preview(plan, { ...user, locale });
      messages.push({ step: index + 1, card: { en: card("en"), zh: card("zh") } });
    }
    if (as) names.add(as);
  }
  return { standing: messages.length > 0 ? standing : null, messages };
}
