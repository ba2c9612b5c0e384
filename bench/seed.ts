// Fills an office with generated data. One user owns all of it, which is the worst case for that user.
import { stageContent } from "@/lib/office/files/content";
import { addMessages, type NewMessage } from "@/lib/office/messages/store";
import { BLANK } from "@/lib/office/tasks/fields";
import { TaskStore } from "@/lib/office/tasks/store";
import { OPEN_STATUSES } from "@/lib/office/tasks/values";
import type { Runtime } from "@/lib/runtime";

const DAY_MS = 86_400_000;
const BATCH = 2000;

/** Words whose frequency falls off as in real text. */
function words(seed: number, count: number): string {
  let state = seed + 1;
  const next = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  return Array.from({ length: count }, () => `term${Math.floor(20_000 ** next())}`).join(" ");
}

async function inBatches<Row>(
  count: number,
  row: (index: number) => Row,
  store: (data: Row[]) => Promise<unknown>,
): Promise<void> {
  for (let start = 0; start < count; start += BATCH) {
    await store(Array.from({ length: Math.min(BATCH, count - start) }, (_, offset) => row(start + offset)));
  }
}

/** Over five years. One in a hundred is a weekly series, and one in twenty of those never ends. */
export function calendarFile(size: number): Buffer {
  const events = Array.from({ length: size }, (_, index) => {
    const day = new Date(Date.now() + ((index / size) * 1825 - 1460) * DAY_MS).toISOString().slice(0, 10);
    const start = `${day.replaceAll("-", "")}T${10 + (index % 8)}0000`;
    return [
      ...[
        "BEGIN:VEVENT",
        `UID:${index}`,
        `SUMMARY:${words(index, 4)}`,
        `DESCRIPTION:${words(index + size, 12)}`,
      ],
      ...[
        `DTSTART;TZID=Europe/Berlin:${start}`,
        "DURATION:PT45M",
        `ATTENDEE;CN=Guest ${index % 50}:mailto:guest${index % 50}@example.org`,
      ],
      ...(index % 100 === 0 ? [`RRULE:FREQ=WEEKLY${index % 2000 === 0 ? "" : ";COUNT=12"}`] : []),
      "END:VEVENT",
    ].join("\r\n");
  });
  return Buffer.from(["BEGIN:VCALENDAR", ...events, "END:VCALENDAR"].join("\r\n"));
}

/** `size` tasks, events, messages and actions, and a tenth as many documents. */
export async function seed(
  { platform, accounts, callTool, calendarFiles }: Runtime,
  size: number,
): Promise<void> {
  const { db } = platform;
  const user = await accounts.find(undefined);
  const caller = { user, surface: "http", requestId: "seed", canApprove: false } as const;
  const me = { name: user.name, email: user.email };
  // Spread over the last 900 days and the next 100.
  const at = (index: number) => new Date(Date.now() + ((index / size) * 1000 - 900) * DAY_MS);

  const projects = await db.project.createManyAndReturn({
    data: [..."abcdefgh"].map((name) => ({ id: `p${name}`, name, nameKey: name, ownerId: user.id })),
  });
  await inBatches(
    size,
    (index) => ({
      ...{ id: `t${index}`, creatorId: user.id, createdAt: at(index) },
      fields: {
        ...{ ...BLANK, title: words(index, 5), project: projects[index % 12] ?? null },
        due: { day: at(index).toISOString().slice(0, 10), at: null },
        status: index < size * 0.88 ? ("done" as const) : (OPEN_STATUSES[index % 7] ?? "todo"),
      },
    }),
    (tasks) => new TaskStore(db).add(tasks),
  );
  await calendarFiles.import(caller, calendarFile(size));
  await inBatches(
    size,
    (index): NewMessage => ({
      ...{ id: `m${index}`, channel: "internal", folder: "inbox", from: me, to: [me], cc: [], subject: null },
      ...{ content: words(index, 60), sentAt: at(index), unread: index % 100 === 0 },
      ...{ isSent: false, isBulk: false, expectsReply: true },
    }),
    (messages) => db.$transaction((tx) => addMessages(tx, user.id, messages)),
  );

  await callTool(caller, "create_task", {
    title: "Pattern",
  });
  const { input, plan, result, history, ...pattern } = await db.action.findFirstOrThrow({
    where: { tool: "create_task" },
  });
  const json = { input: input!, plan: plan!, result: result!, history: history!, error: undefined };
  await inBatches(
    size,
    (index) => ({
      ...pattern,
      ...json,
      id: `a${index}`,
      key: `a${index}`,
      createdAt: new Date(at(index).getTime() - 100 * DAY_MS),
    }),
    (data) => db.action.createMany({ data }),
  );

  for (let index = 0; index < size / 10; index++) {
    const path = `documents/${index}.md`;
    const contentId = await stageContent(platform, user, path, Buffer.from(words(index, 500)));
    await db.file.create({ data: { scope: user.id, path, contentId, updatedAt: at(index) } });
  }
}
