import { z } from "zod";
import type { User } from "@/lib/platform/auth/user";
import { AppError, invalid } from "@/lib/platform/errors";
import { quote, type Text } from "@/lib/platform/i18n";
import { newId } from "@/lib/platform/ids";
import { type ChangeContext, defineTool, type Tool } from "@/lib/tools/define";
import {
  assertWritable,
  type Calendar,
  calendarChanged,
  calendarChoices,
  calendarSchema,
  calendarsOf,
  type Color,
  COLORS,
  ensureStored,
  nameOf,
  nextColor,
  pickCalendar,
  toCalendarInfo,
} from "./calendars";

const MOST_CALENDARS = 200;

interface Look {
  name: string;
  color: string;
  blocksTime: boolean;
  isDefault: boolean;
}

const LABELS: Record<keyof Look, Text> = {
  name: { en: "Name", zh: "名称" },
  color: { en: "Colour", zh: "颜色" },
  blocksTime: { en: "Makes me busy", zh: "计入忙碌时间" },
  isDefault: { en: "New events go here", zh: "新日程默认放在这里" },
};
const NAMES = Object.keys(LABELS) as (keyof Look)[];
const COLORS_IN_CHINESE: Record<Color, string> = {
  blue: "蓝色",
  green: "绿色",
  amber: "琥珀色",
  red: "红色",
  violet: "紫色",
  teal: "青色",
  pink: "粉色",
  gray: "灰色",
};

function inWords(look: Look, name: keyof Look, { locale }: User): string {
  if (name === "name") return nameOf(look, locale);
  if (name === "color") return locale === "zh" ? COLORS_IN_CHINESE[look.color as Color] : look.color;
  return (look[name] ? { en: "Yes", zh: "是" } : { en: "No", zh: "否" })[locale];
}

const lookOf = ({ name, color, blocksTime, isDefault }: Calendar): Look => ({
  name,
  color,
  blocksTime,
  isDefault,
});

async function requireLooking({ db, user }: ChangeContext, id: string, look: Look): Promise<Calendar> {
  const calendar = (await calendarsOf(db, user)).find((calendar) => calendar.id === id);
  if (calendar && NAMES.every((name) => calendar[name] === look[name])) return calendar;
  throw calendarChanged(look);
}

async function makeDefault({ db, user }: ChangeContext, id: string): Promise<void> {
  await db.calendar.updateMany({ where: { ownerId: user.id }, data: { isDefault: false } });
  await db.calendar.updateMany({ where: { id }, data: { isDefault: true } });
}

export const saveCalendar: Tool = defineTool({
  name: "save_calendar",
  description: "Make a calendar or, given calendar_id, change one.",
  title: { en: "Save a calendar", zh: "保存日历" },
  activity: { en: "Saving the calendar…", zh: "正在保存日历…" },
  examples: [{ name: "Family", color: "green" }],
  tags: ["calendar"],
  category: "write",
  rare: true,
  permission: "auto",
  retry: { retries: 2, backoff: "exponential" },
  input: z.strictObject({
    calendar_id: z.string().max(200).optional(),
    name: z.string().trim().min(1).max(100).optional(),
    color: z.enum(COLORS).optional(),
    is_default: z.boolean().optional(),
    blocks_time: z.boolean().optional(),
  }),
  output: z.object({ calendar: calendarSchema }),
  form: {
    calendar_id: { en: "Calendar", zh: "日历", choices: calendarChoices, only: true },
    name: LABELS.name,
  },
  forPrograms: ["blocks_time"],

  async prepare({ calendar_id, name, color, is_default, blocks_time }, { db, user }) {
    const calendars = await calendarsOf(db, user);
    const old = calendar_id ? pickCalendar(calendars, calendar_id, "calendar_id") : undefined;
    if (!old && !name)
      throw invalid("name", { en: "A new calendar needs a name.", zh: "请为新日历填写名称。" });
    if (!old && calendars.length >= MOST_CALENDARS) {
      throw new AppError("LIMIT_EXCEEDED", {
        en: `You have ${MOST_CALENDARS} calendars, which is the limit. Delete one first.`,
        zh: `日历数量已达上限 ${MOST_CALENDARS} 个，请先删除一个。`,
      });
    }
    if (
      name &&
      name !== old?.name &&
      calendars.some(
        (other) => other !== old && nameOf(other, user.locale).toLowerCase() === name.toLowerCase(),
      )
    ) {
      throw invalid("name", {
        en: `You already have a calendar called ${quote(name)}. Choose another name.`,
        zh: `已有名为 ${quote(name)} 的日历，请换一个名称。`,
      });
    }
    if (old && is_default) assertWritable(old, "is_default");
    const after: Look = {
      name: name ?? old!.name,
      color: color ?? old?.color ?? nextColor(calendars),
      blocksTime: blocks_time ?? old?.blocksTime ?? true,
      // The first calendar stops being the default only when another takes over.
      isDefault: (old?.isDefault && old.id === user.id) || (is_default ?? old?.isDefault ?? false),
    };
    const formerDefault = calendars.find(({ isDefault }) => isDefault)!.id;
    return {
      plan: { id: old?.id ?? newId(), before: old ? lookOf(old) : null, after, formerDefault },
      isPrivate: false,
    };
  },

  preview: ({ before, after }, user) => ({
    title: (before ? { en: "Change a calendar", zh: "修改日历" } : { en: "New calendar", zh: "新日历" })[
      user.locale
    ],
    verb: { en: "Save", zh: "保存" }[user.locale],
    fields: NAMES.filter((name) => name === "name" || !before || before[name] !== after[name]).map(
      (name) => ({
        label: LABELS[name][user.locale],
        value: inWords(after, name, user),
        before: before && before[name] !== after[name] ? inWords(before, name, user) : undefined,
      }),
    ),
  }),

  async run({ id, before, after }, context) {
    const { db, user, now } = context;
    if (before) await ensureStored(db, await requireLooking(context, id, before));
    await db.calendar.upsert({
      where: { id },
      create: { ...after, id, ownerId: user.id, kind: "local", createdAt: now },
      update: after,
    });
    if (after.isDefault) await makeDefault(context, id);
    return { calendar: toCalendarInfo(await requireLooking(context, id, after), user) };
  },

  async undo({ id, before, after, formerDefault }, context) {
    const { db, now } = context;
    await requireLooking(context, id, after);
    if (!before && (await db.event.count({ where: { calendarId: id, deletedAt: null } })))
      throw calendarChanged(after);
    await db.calendar.update({ where: { id }, data: before ?? { deletedAt: now } });
    if (after.isDefault || before?.isDefault) await makeDefault(context, formerDefault);
  },

  holdsOutsideText: () => true,
  render: ({ calendar }) => `Calendar saved: [id ${calendar.id}] ${calendar.name}`,
});
