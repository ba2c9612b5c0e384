import { z } from "zod";
import { invalid } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import { newId } from "@/lib/platform/ids";
import { defineTool, type Tool } from "@/lib/tools/define";
import { oneLine } from "@/lib/tools/one-line";
import { cleanPath } from "../files/paths";
import { MAX_BODY, MAX_TITLE, postNotice, withdrawNotice } from "./post-notice";

const ANY_ORIGIN = "http://deskhand.invalid";

/** Spelt as a browser would read it, which takes "/\host" and "/.//host" for another site. */
function pageOf(link: string): string {
  const url = link.startsWith("/") ? URL.parse(link, ANY_ORIGIN) : null;
  if (url?.origin === ANY_ORIGIN && !/^\/(\/|api\/)/.test(url.pathname))
    return url.href.slice(ANY_ORIGIN.length);
  throw invalid("link", {
    en: `link must be the path of a page in Deskhand, such as /tasks, but was ${quote(link)}. Put any other address in the text.`,
    zh: `link 应为 Deskhand 内的页面路径（如 /tasks），收到的是 ${quote(link)}。其他网址请写在正文中。`,
  });
}

function linkOf({ link, file }: { link?: string; file?: string }): string | undefined {
  if (link && file)
    throw invalid("file", { en: "Give link or file, not both.", zh: "link 和 file 只能填写一个。" });
  if (file) return `/files/read?${new URLSearchParams({ path: cleanPath(file, "file") })}`;
  return link ? pageOf(link) : undefined;
}

export const notifyMe: Tool = defineTool({
  name: "notify_me",
  description: "Put a notice in your own notification list now. It reaches nobody else.",
  title: { en: "Notify me", zh: "通知我" },
  activity: { en: "Notifying you…", zh: "正在通知你…" },
  examples: [{ title: "Three tasks are overdue", text: "The oldest is from Monday.", link: "/tasks" }],
  tags: ["reminders"],
  category: "write",
  permission: "auto",
  offered: false,
  forWorkflows: true,
  retry: { retries: 2, backoff: "exponential" },
  input: z.strictObject({
    title: z.string().trim().min(1).max(MAX_TITLE),
    text: z.string().max(MAX_BODY).optional(),
    link: z.string().max(1000).optional().describe("The path of a page in Deskhand"),
    file: z.string().optional().describe("A path in Files to link to instead"),
  }),
  output: z.object({ title: z.string(), link: z.string().nullable() }),
  form: {
    title: { en: "Title", zh: "标题" },
    text: { en: "Text", zh: "正文", long: true },
    link: { en: "Page to open", zh: "要打开的页面", rare: true },
    file: { en: "File to open", zh: "要打开的文件", rare: true },
  },

  async prepare(input, { chat }) {
    const plan = {
      key: `note:${newId()}`,
      title: oneLine(input.title),
      body: input.text?.trim(),
      link: linkOf(input),
      outsideText: chat?.holdsOutsideText ?? false,
    };
    return { plan, isPrivate: true };
  },

  preview: ({ title, body }, { locale }) => ({
    title: { en: "Notice to you", zh: "给你的通知" }[locale],
    verb: { en: "Notify", zh: "通知" }[locale],
    fields: [{ label: { en: "Title", zh: "标题" }[locale], value: title }],
    body: body || undefined,
  }),

  async run(plan, context) {
    await postNotice(context, context.user.id, { ...plan, kind: "note" });
    return { title: plan.title, link: plan.link ?? null };
  },

  undo: ({ key }, context) => withdrawNotice(context, context.user.id, key),

  render: () => "The user has been notified.",
});
