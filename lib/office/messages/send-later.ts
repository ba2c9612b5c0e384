import { formatWhen } from "@/lib/platform/dates/format";
import { readMoment } from "@/lib/platform/dates/times-of-day";
import { DAY_MS, toInstant } from "@/lib/platform/dates/zone";
import { invalid } from "@/lib/platform/errors";
import type { ToolContext } from "@/lib/tools/define";

const SEVERAL_DAYS = {
  en: "A message leaves once, so give one day and time. To repeat it, make a schedule.",
  zh: "一条消息只发送一次，请填写一个日期和时间。如需重复发送，请创建定时计划。",
};

/** When a message is to leave. A day without a time means the start of that working day. */
export function planSendAt(text: string, { user, now }: ToolContext): string {
  const local = readMoment(text, { ...user, now }, "send_at");
  if (!local) throw invalid("send_at", SEVERAL_DAYS);
  // Words are read to the minute, but a program's instant keeps its seconds, and its side of a change of the clocks.
  const [, seconds = 0, offset] =
    /^[\d-]{10}T\d\d:\d\d(?::([0-5]\d)[.\d]*)?(Z|[+-]\d\d:\d\d)?/.exec(text.trim()) ?? [];
  const at =
    (offset && Date.parse(text.trim())) || toInstant(local, user.timeZone).getTime() + Number(seconds) * 1000;
  const ahead = at - now.getTime();
  if (ahead > -60_000 && ahead <= 366 * DAY_MS) return new Date(at).toISOString();
  const [en, zh] = [formatWhen(local, "en"), formatWhen(local, "zh")];
  throw invalid(
    "send_at",
    ahead < 0
      ? {
          en: `${en} is in the past, so nothing was sent. Give a later time, or none to send it now.`,
          zh: `${zh} 已经过去，未发送任何内容。请改用之后的时间；不填则立即发送。`,
        }
      : {
          en: `A message can wait for at most a year, and ${en} is later than that.`,
          zh: `消息最多只能提前一年安排，${zh} 超出了这个范围。`,
        },
  );
}
