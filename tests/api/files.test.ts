import iconv from "iconv-lite";
import { beforeAll, describe, expect, test } from "vitest";
import type { FileInfo } from "@/lib/office/files/file";
import type { FileText } from "@/lib/office/files/read-file";
import type { SearchResults } from "@/lib/office/files/search-documents";
import type { Answer } from "../support/client";
import { expectError, type Member, useHarness } from "./harness";

const office = useHarness();
let ada: Member, li: Member;

const put = (path: string, body: string | Uint8Array, who = ada) =>
  who.request<FileInfo>("PUT", `/files/${path.split("/").map(encodeURIComponent).join("/")}`, body);
const read = (path: string, who = ada, offset = 0) => who.tool<FileText>("read_file", { path, offset });
const search = async (input: object, who = ada) =>
  (await who.tool<SearchResults>("search_documents", input)).data.results;
const found = async (input: object, who = ada) => (await search(input, who)).map(({ path }) => path);

beforeAll(async () => {
  ada = await office.join("Ada");
  li = await office.join("Li", { locale: "zh" });
});

describe("search", () => {
  beforeAll(async () => {
    await put("plan.md", "# 产品路线图\n\n第三季度发布Atlas离线模式。");
    await put(
      "sales-report.md",
      `# Sales\n\n${"Filler. ".repeat(400)}\n\n## Costs\n\nThe budgets grew. Budget, budget.`,
    );
    await put("minutes.txt", `We met near the office. ${"Other things. ".repeat(30)} A budget came up.`);
    await put("team/handbook.md", "Holidays are booked in advance.");
  });

  test.each([
    [{ query: "产品" }, ["plan.md"]],
    [{ query: "离线模式什么时候发布？" }, ["plan.md"]],
    [{ query: "ＡＴＬＡＳ" }, ["plan.md"]],
    [{ query: "budgeting" }, ["sales-report.md", "minutes.txt"]],
    [{ query: "budget", max_results: 1 }, ["sales-report.md"]],
    [{ query: "budget", doc_type: "meeting" }, ["minutes.txt"]],
    [{ query: "budget", doc_type: "spec" }, []],
    [{ query: 'title:"holidays* NOT (' }, ["team/handbook.md"]],
    [{ query: "NEAR(" }, ["minutes.txt"]],
    [{ query: '"*^-' }, []],
    [{ query: "\u0301\u0301" }, []],
  ])("%j finds %j", async (input, paths) => {
    expect(await found(input)).toEqual(paths);
  });

  test("a result is the passage that matched", async () => {
    const [best] = await search({ query: "budget" });
    expect(best).toMatchObject({ title: "Sales", location: "Costs" });
    expect(best!.snippet).toContain("The budgets grew");
    expect((await read(best!.path, ada, best!.offset)).data.text).toMatch(/^## Costs/);
  });

  test.each([{ query: "x" }, { query: "x".repeat(1001) }, { query: "plan", doc_type: "memo" }])(
    "case %# is refused",
    async (input) => {
      expectError(await ada.tool("search_documents", input), "VALIDATION_ERROR");
    },
  );

  test("only team/ is shared", async () => {
    expect(await found({ query: "holidays budget" }, li)).toEqual(["team/handbook.md"]);
    expect((await li.tool("list_files")).data).toMatchObject({ files: [{ path: "team/handbook.md" }] });
    expectError(await read("minutes.txt", li), "RESOURCE_NOT_FOUND");
  });
});

describe("upload", () => {
  const text =
    "# 仓库盘点\r\n\r\n我们在这个月的第一个星期完成了仓库盘点，没有发现问题，下一次定在年中进行。\r\n";

  test.each([
    ["utf8", false],
    ["utf8", true],
    ["utf16le", true],
    ["utf16be", true],
    ["gbk", false],
  ] as const)("%s (BOM: %s) is read", async (encoding, addBOM) => {
    const path = `${encoding}-${addBOM}.md`;
    const { data } = await put(path, iconv.encode(text, encoding, { addBOM }));
    expect(data).toMatchObject({ title: "仓库盘点", problem: null });
    expect((await read(path)).data.text).toBe(text);
    expect(await found({ query: "盘点" })).toContain(path);
  });

  test.each(["产品路线图", "姓名,部门\n张伟,销售\n", `${"id,name\n".repeat(9000)}1,张伟`])(
    "GBK with few Chinese words is read (case %#)",
    async (short) => {
      await put("short.txt", iconv.encode(short, "gbk"), li);
      expect((await read("short.txt", li, Math.max(0, short.length - 20))).data.text).toBe(short.slice(-20));
    },
  );

  test.each([
    "会议 纪要（终）.md",
    "100%.txt",
    "a%20b.txt",
    "a%2Fb.txt",
    "what?#&+.txt",
    "v1..2.txt",
    "deep/er/.hidden",
    "🎉.MD",
  ])("%s keeps its name", async (path) => {
    expect((await put(path, path)).data.path).toBe(path);
    expect((await read(path)).data.text).toBe(path);
  });

  test.each([
    "../x.md",
    "a/%2e%2e/x.md",
    "..%2Fx.md",
    "..%5Cx.md",
    "/x.md",
    "notes/",
    "C:/x.md",
    "x%00.md",
    "x%0A.md",
    "%E4%B8.md",
    "%20",
    "x".repeat(501),
  ])("the path of case %# is refused", async (path) => {
    const headers = { Authorization: `Bearer ${ada.token}` };
    expectError(await office.rawAnswer("PUT", `/api/v1/files/${path}`, headers), "VALIDATION_ERROR", "path");
  });

  test.each(["../secret.key", "/secret.key", "a\\..\\b"])("read_file refuses %s", async (path) => {
    expectError(await read(path), "VALIDATION_ERROR", "path");
  });

  test.each([
    ["photo.png", /an image/],
    ["binary.txt", /damaged/],
  ])("%s is kept, with its problem", async (path, problem) => {
    expect((await put(path, Buffer.from([0x89, 0x50, 0, 0, 0, 1, 0xff, 0]))).data.problem).toMatch(problem);
    expect((await read(path)).error.message).toMatch(problem);
  });

  test("more than 50 MB is refused, whether or not the size is declared", async () => {
    const before = await office.counts();
    const bytes = Buffer.alloc(50 * 1024 * 1024 + 1, "x");
    expectError(await put("big.txt", bytes), "LIMIT_EXCEEDED");
    const streamed = { method: "PUT", body: new Blob([bytes]).stream(), duplex: "half" };
    const headers = { Authorization: `Bearer ${ada.token}` };
    const response = await fetch(`${office.url}/api/v1/files/big.txt`, { ...streamed, headers });
    expectError({ ...((await response.json()) as Answer), status: response.status }, "LIMIT_EXCEEDED");
    expect(await office.counts()).toEqual(before);
  });

  test("replacing is undone, newest first", async () => {
    const [first, second] = [await put("pet.txt", "aardvark"), await put("pet.txt", "zebra")];
    expect(await found({ query: "aardvark" })).toEqual([]);
    expectError(await ada.decide(first.action.id, "undo"), "CONFLICT");
    await ada.decide(second.action.id, "undo");
    expect(await search({ query: "aardvark zebra" })).toMatchObject([{ snippet: "aardvark" }]);
    await ada.decide(first.action.id, "undo");
    expectError(await read("pet.txt"), "RESOURCE_NOT_FOUND");
  });
});

test.each([
  ["empty", ""],
  ["long", "A line of text, 一行字。\n".repeat(3000)],
  ["unbroken", `# x${"🎉".repeat(25_000)}`],
])("the pages of a file (%s) add up to it", async (name, text) => {
  const path = `${name}.md`;
  expect((await put(path, text)).data.title).not.toMatch(/[\p{Surrogate}\uFFFD]/u);
  let whole = "";
  for (let offset: number | null = 0; offset !== null;) {
    const page: FileText = (await read(path, ada, offset)).data;
    whole += page.text;
    offset = page.next_offset;
  }
  expect(whole).toBe(text);
  expectError(await read(path, ada, text.length + 1), "VALIDATION_ERROR", "offset");
});
