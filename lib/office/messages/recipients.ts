import { invalid } from "@/lib/platform/errors";
import type { ToolContext } from "@/lib/tools/define";
import { isAddress } from "../people/contact";
import { everyone, findEach } from "../people/directory";
import { lookalikeOf } from "../people/lookalike";
import type { Person, Resolved } from "../people/person";
import { peopleIn, senderOf, type WholeMessage } from "./message";

type Names = string | string[] | undefined;

export interface Addressing {
  to_user?: Names;
  cc?: Names;
  bcc?: Names;
  reply_all?: boolean;
}

export interface Recipient extends Resolved {
  /** The colleague whom this outsider looks like. */
  resembles?: Person | null;
}

export type Recipients = Record<"to" | "cc" | "bcc", Recipient[]>;

const MOST_RECIPIENTS = 150;

/** Whom a reply goes to by itself. An answer to one's own message goes where that went. */
function answering(original: WholeMessage, isToAll: boolean, own: string[]): Record<"to" | "cc", Person[]> {
  const [to, cc, replyTo] = [peopleIn(original.to), peopleIn(original.cc), peopleIn(original.body.replyTo)];
  const others = (people: Person[]) => (isToAll ? people.filter(({ email }) => !own.includes(email)) : []);
  if (original.isSent) return { to, cc: others(cc) };
  return { to: [...(replyTo.length > 0 ? replyTo : [senderOf(original)]), ...others(to)], cc: others(cc) };
}

/** Each address once, in the most visible place that it was given. `own` are the user's addresses. */
export async function planRecipients(
  context: ToolContext,
  input: Addressing,
  original: WholeMessage | null,
  own: string[],
): Promise<Recipients> {
  if (input.reply_all && !original) {
    throw invalid("reply_to_id", {
      en: "reply_all needs reply_to_id, the message being answered.",
      zh: "全部回复需要指定被回复的消息（reply_to_id）。",
    });
  }
  const team = await everyone(context.db);
  const named = await findEach(context, input.to_user, "to_user");
  const implied =
    original && (input.reply_all || named.length === 0)
      ? answering(original, Boolean(input.reply_all), own)
      : { to: [], cc: [] };
  const fromHeader = (people: Person[]) =>
    people
      .filter(({ email }) => isAddress(email))
      .map(
        (person): Resolved =>
          team.find(({ email }) => email === person.email) ?? {
            ...person,
            id: null,
            sample: false,
            outsideText: true,
          },
      );

  const seen = new Set<string>();
  const once = (people: Resolved[]) =>
    people
      .filter(({ email }) => !seen.has(email) && seen.add(email))
      .map((person) =>
        person.id || own.includes(person.email)
          ? person
          : { ...person, resembles: lookalikeOf(person, team) },
      );
  const to = once([...named, ...fromHeader(implied.to)]);
  const cc = once([...(await findEach(context, input.cc, "cc")), ...fromHeader(implied.cc)]);
  const bcc = once(await findEach(context, input.bcc, "bcc"));
  if (to.length === 0)
    throw invalid("to_user", { en: "Name at least one recipient in to_user.", zh: "请至少指定一位收件人。" });
  if (seen.size > MOST_RECIPIENTS) {
    throw invalid("reply_all", {
      en: `A message may have ${MOST_RECIPIENTS} recipients, but this would have ${seen.size}. Name those who need it.`,
      zh: `一条消息最多 ${MOST_RECIPIENTS} 位收件人，现在有 ${seen.size} 位。请只填写需要收到的人。`,
    });
  }
  return { to, cc, bcc };
}
