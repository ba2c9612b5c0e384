import type { User } from "@/lib/platform/auth/user";
import { addDays, dayIn } from "@/lib/platform/dates/zone";
import type { Tx } from "@/lib/platform/db/client";
import { newId } from "@/lib/platform/ids";
import type { Platform } from "@/lib/platform/services";
import { setDown } from "../files/bundle";
import { stageContent } from "../files/content";
import { kindAt, removeEmptyFolders } from "../files/folders";
import { foldersAbove } from "../files/names";
import { UNUSED } from "../files/sweeper";
import { fileMessage } from "../messages/file-message";
import { SAMPLE_DOMAIN } from "../people/directory";
import { type Person, toPerson } from "../people/person";
import { BLANK } from "../tasks/fields";
import { findProject, IS_EMPTY, nameKeyOf, type ProjectRef } from "../tasks/project";
import { TaskStore } from "../tasks/store";
import { COLLEAGUES, MESSAGES, type Role, TASKS } from "./cast";
import { DOCUMENTS } from "./documents";
import { sampleOrders } from "./orders";
import { addEvents } from "./sample-events";

type Cast = Record<Role, Person & { id: string }>;

const SAMPLE = { sample: true };

async function addColleagues(tx: Tx, { locale, timeZone }: User): Promise<Cast> {
  const cast: Partial<Cast> = {};
  for (const [role, { name, userName }] of Object.entries(COLLEAGUES)) {
    const email = `${userName[locale]}@${SAMPLE_DOMAIN}`;
    cast[role as Role] = await tx.user.create({
      data: { ...SAMPLE, name: name[locale], email, locale, timeZone },
    });
  }
  return cast as Cast;
}

async function addTasks(tx: Tx, user: User, cast: Cast, now: Date): Promise<void> {
  const today = dayIn(now, user.timeZone);
  const projects = new Map<string, ProjectRef>();
  for (const name of new Set(TASKS.flatMap(({ project }) => project?.[user.locale] ?? []))) {
    const data = { ...SAMPLE, id: newId(), ownerId: user.id, name, nameKey: nameKeyOf(name) };
    projects.set(name, (await findProject({ db: tx, user }, name)) ?? (await tx.project.create({ data })));
  }
  const tasks = TASKS.map(({ title, dueInDays, priority, status, assignee, project }) => ({
    ...{ ...SAMPLE, id: newId(), creatorId: user.id, createdAt: now },
    fields: {
      ...{ ...BLANK, title: title[user.locale], priority, status },
      due: dueInDays === null ? null : { day: addDays(today, dueInDays), at: null },
      assignee: assignee ? { ...cast[assignee], ...SAMPLE } : null,
      project: project ? projects.get(project[user.locale])! : null,
    },
  }));
  await new TaskStore(tx).add(tasks);
}

async function addMessages(tx: Tx, user: User, cast: Cast, now: Date): Promise<void> {
  const to = [{ ...toPerson(user), id: user.id, sample: false }];
  for (const { from, hoursAgo, subject, content } of MESSAGES) {
    const id = newId();
    const draft = {
      id,
      threadId: id,
      to,
      cc: [],
      bcc: [],
      attachments: [],
      mail: null,
      subject: subject[user.locale],
      content: content[user.locale],
    };
    await fileMessage(
      tx,
      cast[from],
      { ...draft, channel: "internal" },
      new Date(now.getTime() - hoursAgo * 3_600_000),
      true,
    );
  }
}

/** Invented colleagues, meetings, tasks, messages and documents to try things on. Every row is marked as sample. */
export class SampleOffice {
  constructor(private readonly platform: Platform) {}

  async exists(): Promise<boolean> {
    return (await this.platform.db.user.count({ where: SAMPLE })) > 0;
  }

  /** The name of someone who has written to this user, if the sample office is theirs. */
  async colleagueOf(user: User): Promise<string | undefined> {
    const where = { ...SAMPLE, userId: user.id, isSent: false };
    const message = await this.platform.db.message.findFirst({ where });
    return (message?.sender as Person | undefined)?.name;
  }

  /** The path of the sample orders, while this user has them. */
  async tableOf(user: User): Promise<string | undefined> {
    const where = { ...SAMPLE, scope: user.id, path: { endsWith: ".csv" } };
    return (await this.platform.db.file.findFirst({ where }))?.path;
  }

  async add(user: User): Promise<void> {
    const { db, events, now } = this.platform;
    if (await this.exists()) return;
    const files: { path: string; contentId: string }[] = [];
    for (const document of [...DOCUMENTS, sampleOrders(dayIn(now(), user.timeZone))]) {
      const path = document.path[user.locale];
      files.push({
        path,
        contentId: await stageContent(this.platform, user, path, Buffer.from(document.text[user.locale])),
      });
    }
    await db.$transaction(async (tx) => {
      if (await tx.user.count({ where: SAMPLE })) return;
      const cast = await addColleagues(tx, user);
      for (const add of [addEvents, addTasks, addMessages]) await add(tx, user, cast, now());
      for (const { path, contentId } of files) {
        if (await kindAt({ db: tx, user }, path)) continue;
        await tx.content.update({ where: { id: contentId }, data: { named: true } });
        const file = { ...SAMPLE, path, contentId, docType: null, ownerId: null, updatedAt: now() };
        await setDown({ db: tx, user }, { path, files: [file], folders: [] });
      }
    });
    events.touch(user.id);
  }

  /** What people made themselves stays. A task of theirs that was assigned to a sample colleague becomes unassigned. */
  async remove(user: User): Promise<void> {
    await this.platform.db.$transaction(async (tx) => {
      const files = await tx.file.findMany({ where: SAMPLE });
      await tx.file.deleteMany({ where: SAMPLE });
      await tx.message.deleteMany({ where: SAMPLE });
      await removeEmptyFolders(
        { db: tx, user },
        files.flatMap(({ path }) => foldersAbove(path)),
      );
      await tx.content.deleteMany({
        where: { id: { in: files.map(({ contentId }) => contentId) }, ...UNUSED },
      });
      await tx.event.deleteMany({ where: SAMPLE });
      await new TaskStore(tx).removeSamples();
      await tx.project.deleteMany({ where: { ...SAMPLE, ...IS_EMPTY } });
      await tx.user.deleteMany({ where: SAMPLE });
    });
    this.platform.events.touch(user.id);
  }
}
