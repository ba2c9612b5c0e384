import { z } from "zod";
import { invalid } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import { newId } from "@/lib/platform/ids";
import { type ChangeContext, defineTool, type Tool } from "@/lib/tools/define";
import { removeNotices } from "../messages/store";
import { assertWritable, calendarsOf } from "./calendars";
import { factLines, factsOf, scopeLines, toldLines, verbFor } from "./changes/card";
import { LABELS } from "./changes/fields";
import { ANSWERS } from "./changes/invitation-text";
import { describeNotTold, notTold, notToldSchema } from "./changes/outcome";
import { routeTo, tell, type Told, withAccounts } from "./changes/tell";
import { changedSince } from "./changes/writes";
import { describeEvent, eventSchema, ownResponse, toEvent } from "./event";
import { eventChoices, requireEvent } from "./find-events";
import { attendeeIn, isLeftToServer, putResponse, type Response, responseOf } from "./ical/attendees";
import { singleOut, sourceOf } from "./ical/exceptions";
import { replyFrom } from "./ical/itip";
import { type Component, eventsOf, first, parse, sequenceOf, stamp, textOf } from "./ical/jcal";
import { returnAnswers, storeEvent } from "./store-event";

interface Answering {
  id: string;
  title: string;
  /** The one occurrence that is answered, or null for all. */
  key: number | null;
  /** An answer is to one revision. Other people's answers do not raise it. */
  sequence: number;
}

/** The VEVENTs that an answer goes into. */
function answeredIn(content: Component, key: number | null, addresses: string[]): Component[] {
  return (key === null ? eventsOf(content) : [singleOut(content, key)]).filter((event) =>
    attendeeIn(event, addresses),
  );
}

const occurrenceOf = (event: Component) => textOf(event, "recurrence-id");

/** `choose` gets each answer that stands, and gives the one to put in its place. */
async function answer(
  context: ChangeContext,
  plan: Answering,
  choose: (standing: Response, event: Component) => Response,
) {
  const calendars = await calendarsOf(context.db, context.user);
  const { row, calendar } = await requireEvent(context, calendars, plan.id).catch(() =>
    Promise.reject(changedSince(plan.title)),
  );
  const content = parse(row.ics);
  if (sequenceOf(content) !== plan.sequence) throw changedSince(plan.title);
  const events = answeredIn(content, plan.key, calendar.ownAddresses);
  for (const event of events) {
    const attendee = attendeeIn(event, calendar.ownAddresses)!;
    putResponse(attendee, choose(responseOf(attendee), event));
  }
  stamp(content, context.now);
  const stored = await storeEvent(context, assertWritable(calendar, "id"), row.uid, content);
  if (stored.hostId) await returnAnswers(context, stored, context.user.email);
  return { reply: replyFrom(content, events, calendar.ownAddresses), calendars };
}

export const respondToEvent: Tool = defineTool({
  name: "respond_to_event",
  description: "Answer an invitation, by the event's id. The organiser is told.",
  title: { en: "Answer an invitation", zh: "答复邀请" },
  activity: { en: "Answering the invitation…", zh: "正在答复邀请…" },
  examples: [{ id: "7k2m9qxw4hd3", response: "accepted" }],
  tags: ["calendar"],
  category: "write",
  permission: "auto",
  retry: { retries: 2, backoff: "exponential" },
  input: z.strictObject({
    id: z.string(),
    response: z.enum(["accepted", "tentative", "declined"]),
    scope: z
      .enum(["this", "all"])
      .optional()
      .describe("Default: all if the series has no answer yet, else this"),
  }),
  output: z.object({ event: eventSchema, not_told: notToldSchema }),
  form: {
    id: { ...LABELS.event, choices: eventChoices, only: true },
    response: { en: "Answer", zh: "答复" },
    scope: LABELS.scope,
  },

  async prepare({ id, response, scope: asked }, context) {
    const target = await requireEvent(context, await calendarsOf(context.db, context.user), id);
    const { calendar, entry, row, outline } = target;
    assertWritable(calendar, "id");
    if (!ownResponse(target)) {
      throw invalid("id", {
        en: `${quote(entry.title)} is not an invitation to you, so there is nothing to answer. Change or delete it instead.`,
        zh: `${quote(entry.title)} 不是发给你的邀请，无需答复。你可以直接修改或删除它。`,
      });
    }
    const isFirstAnswer = ownResponse({ entry: outline.master ?? entry, calendar }) === "needs_action";
    const scope = target.key === null ? null : (asked ?? (target.isWhole || isFirstAnswer ? "all" : "this"));
    const key = scope === "this" ? target.key : null;
    const content = parse(row.ics);
    const facts = factsOf(content, target, calendar);
    const [person] = await withAccounts(context, [entry.organizer!]);
    const isServers =
      calendar.schedules && isLeftToServer(first(sourceOf(content, target.key), "organizer")!);
    const told: Told = { person: person!, route: routeTo(person!, isServers, context), news: "answered" };
    const standing = answeredIn(content, key, calendar.ownAddresses).map((event) => [
      occurrenceOf(event),
      responseOf(attendeeIn(event, calendar.ownAddresses)!),
    ]);
    return {
      plan: {
        ...{
          id,
          title: entry.title,
          key,
          sequence: sequenceOf(content),
          response,
          scope,
          facts,
          told,
          noticeId: newId(),
        },
        before: Object.fromEntries(standing) as Record<string, Response>,
      },
      isPrivate: false,
    };
  },

  sends: ({ told: { route } }) => route === "email" || route === "server",

  preview: ({ facts, response, scope, told }, user) => ({
    title: { en: "Answer an invitation", zh: "答复邀请" }[user.locale],
    verb: verbFor([told], { en: "Save", zh: "保存" }, user),
    fields: [
      ...factLines(facts, user, facts, ["title", "when", "repeat"]),
      ...scopeLines(scope, user),
      { label: { en: "Answer", zh: "答复" }[user.locale], value: ANSWERS[response][user.locale] },
      ...toldLines([told], user),
    ],
  }),

  async run(plan, context) {
    const { reply, calendars } = await answer(context, plan, () => plan.response);
    await tell(context, plan.told, reply, plan.noticeId);
    return {
      event: toEvent(await requireEvent(context, calendars, plan.id), context.user),
      not_told: notTold([plan.told]),
    };
  },

  async undo(plan, context) {
    await answer(context, plan, (standing, event) => {
      if (standing !== plan.response) throw changedSince(plan.title);
      return plan.before[occurrenceOf(event)] ?? plan.before[""] ?? "needs_action";
    });
    await removeNotices(context.db, [plan.noticeId]);
    context.touch(plan.told.person.id);
  },

  holdsOutsideText: () => true,
  render: ({ event, not_told }) => `Answered: ${describeEvent(event)}${describeNotTold(not_told)}`,
});
