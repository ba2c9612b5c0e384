import { z } from "zod";
import { Prisma } from "@/lib/platform/db/generated/client";
import { defineTool, type Tool, type ToolContext } from "@/lib/tools/define";
import { pageInfo, pageInput, pageOutput, renderList } from "@/lib/tools/paging";
import { filterInput, findMessages } from "./find-messages";
import { describeSummary, type MessageRow, summarySchema, toSummary } from "./message";

const threadListSchema = z.object({
  threads: z.array(z.object({ message: summarySchema, count: z.number(), unread_count: z.number() })),
  ...pageOutput,
});
export type ThreadList = z.infer<typeof threadListSchema>;

interface Size {
  threadId: string;
  size: number;
  unread: number;
}

async function sizesOf({ db, user }: ToolContext, rows: MessageRow[]): Promise<Map<string, Size>> {
  if (rows.length === 0) return new Map();
  const sizes = await db.$queryRaw<Size[]>`
    SELECT "threadId", count(*) AS size, count(CASE WHEN unread THEN 1 END) AS unread FROM "Message"
    WHERE "threadId" IN (${Prisma.join(rows.map(({ threadId }) => threadId))}) AND "userId" || '' = ${user.id}
      AND folder NOT IN ('trash', 'gone')
    GROUP BY "threadId"`;
  return new Map(sizes.map((size) => [size.threadId, size]));
}

export const listThreads: Tool = defineTool({
  name: "list_threads",
  description:
    "The Inbox page's list: the newest message of each thread in a folder or, with any other filter, every match.",
  title: { en: "List threads", zh: "列出会话" },
  activity: { en: "Listing threads…", zh: "正在列出会话…" },
  examples: [{ box: "inbox" }],
  tags: ["messages"],
  category: "read",
  permission: "auto",
  retry: { retries: 3, backoff: "exponential" },
  offered: false,
  input: z.strictObject({ ...filterInput, ...pageInput }),
  output: threadListSchema,
  form: { box: { en: "Folder", zh: "文件夹" } },

  async run({ box, limit, cursor, ...filter }, context) {
    const isFiltered = Object.keys(filter).length > 0;
    const shown = box ?? (isFiltered ? undefined : "inbox");
    const leadsOnly = !isFiltered && (shown === "inbox" || shown === "archive" || shown === "trash");
    const { rows, total } = await findMessages(context, { ...filter, box: shown, limit, cursor }, leadsOnly);
    const sizes = await sizesOf(context, rows);
    const threads = rows.map((row) => {
      const { size = 1, unread = 0 } = sizes.get(row.threadId) ?? {};
      return { message: toSummary(row, context.user), count: Number(size), unread_count: Number(unread) };
    });
    return { threads, ...pageInfo({ limit, cursor }, total) };
  },

  holdsOutsideText: ({ threads }) => threads.length > 0,
  render: ({ threads, total }, room) =>
    renderList(
      threads.map(({ message }) => `- ${describeSummary(message)}`),
      total,
      room,
    ) || "No thread matches.",
});
