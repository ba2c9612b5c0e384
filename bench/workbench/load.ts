// The sandbox as a Deskhand office: its people are colleagues, its boards shared projects and its lists statuses.
import { calendarsOf } from "@/lib/office/calendar/calendars";
import { newEvent } from "@/lib/office/calendar/ical/edit";
import { eventsOf, stamp, textOf } from "@/lib/office/calendar/ical/jcal";
import { shareEvent, storeEvent } from "@/lib/office/calendar/store-event";
import { addMessages, type NewMessage } from "@/lib/office/messages/store";
import type { Resolved } from "@/lib/office/people/person";
import { BLANK } from "@/lib/office/tasks/fields";
import { nameKeyOf, type ProjectRef } from "@/lib/office/tasks/project";
import { statusNamed } from "@/lib/office/tasks/spellings";
import { TaskStore } from "@/lib/office/tasks/store";
import type { User } from "@/lib/platform/auth/user";
import type { Tx } from "@/lib/platform/db/client";
import { newId } from "@/lib/platform/ids";
import type { Runtime } from "@/lib/runtime";
import { NOW, type Sandbox } from "./sandbox";

interface Cast {
  user: User;
  byAddress: Map<string, Resolved>;
}

const instantOf = (time: string) => new Date(`${time.replace(" ", "T")}Z`);

function nameOf(address: string): string {
  const words = address.split("@")[0]!.split(".");
  return words.map((word) => word[0]!.toUpperCase() + word.slice(1)).join(" ");
}

async function loadEvents(db: Tx, { events }: Sandbox, { user, byAddress }: Cast): Promise<void> {
  const writing = { db, now: NOW, touch: () => {}, notify: () => {} };
  const [calendar] = await calendarsOf(db, user);
  for (const { event_name: title, participant_email, event_start, duration } of events) {
    const guest = byAddress.get(participant_email)!;
    const start = instantOf(event_start).getTime();
    const content = newEvent(
      { title, invite: [guest], when: { allDay: false, start, end: start + Number(duration) * 60_000 } },
      { organizer: user, timeZone: user.timeZone, tells: () => true },
    );
    stamp(content, NOW, 0);
    const uid = textOf(eventsOf(content)[0]!, "uid");
    await storeEvent(writing, calendar!, uid, content);
    await shareEvent(writing, user.id, uid, content, [guest.id!]);
  }
}

async function loadTasks(db: Tx, { tasks }: Sandbox, { user, byAddress }: Cast): Promise<void> {
  const projects = new Map<string, ProjectRef>();
  for (const name of new Set(tasks.map(({ board }) => board))) {
    const data = { id: newId(), ownerId: user.id, name, nameKey: nameKeyOf(name), isShared: true };
    projects.set(name, await db.project.create({ data }));
  }
  await new TaskStore(db).add(
    tasks.map(({ task_name, assigned_to_email, list_name, due_date, board }) => ({
      ...{ id: newId(), creatorId: user.id, createdAt: NOW },
      fields: {
        ...{ ...BLANK, title: task_name, status: statusNamed(list_name)!, due: { day: due_date, at: null } },
        ...{ assignee: byAddress.get(assigned_to_email)!, project: projects.get(board)! },
      },
    })),
  );
}

async function loadMails(db: Tx, { mails }: Sandbox, { user, byAddress }: Cast): Promise<void> {
  const messages = mails.map((mail): NewMessage => {
    const [id, other] = [newId(), byAddress.get(mail["sender/recipient"])!];
    const isSent = mail["inbox/outbox"] === "outbox";
    return {
      ...{ id, channel: "email", headerId: `<${id}@workbench.invalid>`, folder: isSent ? "sent" : "inbox" },
      ...{ from: isSent ? user : other, to: [isSent ? other : user], cc: [] },
      ...{ subject: mail.subject, content: mail.body, sentAt: instantOf(mail.sent_datetime) },
      ...{ isSent, unread: false, isBulk: false, expectsReply: true },
    };
  });
  await addMessages(db, user.id, messages);
}

/** Returns the user who asks: Sam, as the mails call them, who works from 9 to 6 as the benchmark says. */
export async function loadSandbox({ accounts, platform }: Runtime, sandbox: Sandbox): Promise<User> {
  const email = `sam@${sandbox.addresses[0]!.split("@")[1]}`;
  const place = { timeZone: "UTC", locale: "en" } as const;
  const week = { workStart: "09:00", workEnd: "18:00", workDays: "12345", holidayRegion: "none" };
  await accounts.saveWorkWeek(
    await accounts.add({ ...place, name: "Sam", email, password: newId(), isAdmin: true }),
    week,
  );
  const cast: Cast = { user: await accounts.find(email), byAddress: new Map() };
  for (const email of sandbox.addresses)
    cast.byAddress.set(
      email,
      await platform.db.user.create({ data: { ...place, email, name: nameOf(email) } }),
    );
  for (const load of [loadEvents, loadTasks, loadMails])
    await platform.db.$transaction((tx) => load(tx, sandbox, cast));
  return cast.user;
}
