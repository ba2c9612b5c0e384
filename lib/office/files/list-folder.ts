import { z } from "zod";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { defineTool, type Tool } from "@/lib/tools/define";
import { pageInfo, pageInput, pageOutput, pageWindow } from "@/lib/tools/paging";
import { fileSchema, toFileInfo } from "./file";
import { isFolder } from "./folders";
import { noSuchFile } from "./open-file";
import { cleanFolder, locate } from "./paths";

/** The database orders names by code point. Runs of this many are then put in a reader's order. */
const COLLATED_AT_ONCE = 5000;

const SORTS = ["name", "newest", "largest"] as const;
export type Sort = (typeof SORTS)[number];

const ORDERS: Record<Sort, Prisma.FileOrderByWithRelationInput[]> = {
  name: [{ path: "asc" }],
  newest: [{ updatedAt: "desc" }, { path: "asc" }],
  largest: [{ content: { size: "desc" } }, { path: "asc" }],
};

const folderSchema = z.object({
  folder: z.string(),
  folders: z.array(z.string()),
  files: z.array(fileSchema),
  ...pageOutput,
});
export type FolderListing = z.infer<typeof folderSchema>;

type Window = ReturnType<typeof pageWindow>;

/** One page of paths, with "b" before "C", "2" before "10" and Chinese by its sound. */
async function collated(
  { skip, take }: Window,
  locale: string,
  load: (run: Window) => Promise<{ path: string }[]>,
): Promise<string[]> {
  const { compare } = new Intl.Collator(`${locale}-u-co-pinyin`, { numeric: true });
  const first = skip - (skip % COLLATED_AT_ONCE);
  const paths: string[] = [];
  for (let start = first; start < skip + take; start += COLLATED_AT_ONCE) {
    const run = await load({ skip: start, take: COLLATED_AT_ONCE });
    paths.push(...run.map(({ path }) => path).sort(compare));
  }
  return paths.slice(skip - first, skip - first + take);
}

export const listFolder: Tool = defineTool({
  name: "list_folder",
  description: "List what lies directly in one folder, its subfolders before its files.",
  title: { en: "Open a folder", zh: "打开文件夹" },
  activity: { en: "Opening the folder…", zh: "正在打开文件夹…" },
  examples: [{}, { folder: "team", sort: "newest" }],
  tags: ["files"],
  category: "read",
  permission: "auto",
  retry: { retries: 3, backoff: "fixed" },
  offered: false,
  input: z.strictObject({
    folder: z.string().default(""),
    sort: z.enum(SORTS).default("name"),
    ...pageInput,
  }),
  output: folderSchema,
  form: {},

  async run({ folder: typed, sort, ...page }, context) {
    const { db, user } = context;
    const folder = cleanFolder(typed);
    if (!(await isFolder(context, folder))) throw noSuchFile(folder, "folder");
    const { scope } = locate(user, folder);
    const { skip, take } = pageWindow(page);
    const select = { path: true } as const;

    const subfolders = { where: { scope, parent: folder } };
    const folderCount = await db.folder.count(subfolders);
    const folders = await collated({ skip, take }, user.locale, (run) =>
      db.folder.findMany({ ...subfolders, ...run, select, orderBy: { path: "asc" } }),
    );

    const where = { scope, folder };
    const rest = { skip: Math.max(0, skip - folderCount), take: take - folders.length };
    const load = (run: Window) => db.file.findMany({ where, ...run, select, orderBy: ORDERS[sort] });
    const paths =
      sort === "name" ? await collated(rest, user.locale, load) : (await load(rest)).map(({ path }) => path);
    const rows = await db.file.findMany({
      where: { scope, path: { in: paths } },
      include: { content: true },
    });
    rows.sort((a, b) => paths.indexOf(a.path) - paths.indexOf(b.path));

    const total = folderCount + (await db.file.count({ where }));
    return { folder, folders, files: rows.map((row) => toFileInfo(row, user)), ...pageInfo(page, total) };
  },

  holdsOutsideText: ({ total }) => total > 0,
  render: ({ total }) => `The folder holds ${total} items.`,
});
