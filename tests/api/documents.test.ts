import { constants, deflateRawSync, deflateSync } from "node:zlib";
import { zipSync } from "fflate";
import iconv from "iconv-lite";
import { beforeAll, describe, expect, test } from "vitest";
import type { FileInfo } from "@/lib/office/files/file";
import type { FileText } from "@/lib/office/files/read-file";
import { runJob } from "@/lib/office/files/reading/run-job";
import type { SearchResults } from "@/lib/office/files/search-documents";
import { compoundFile, links, officeFile, pdfChineseLine, pdfLine, pdfOf, zipOf } from "../support/documents";
import { expectError, type Member, useHarness } from "./harness";

const office = useHarness();
let ada: Member, li: Member;

const put = (path: string, body: string | Uint8Array, who = ada) =>
  who.request<FileInfo>("PUT", `/files/${encodeURIComponent(path)}`, body);
const read = async (path: string) => (await ada.tool<FileText>("read_file", { path })).data;
const search = async (query: string, who = ada, more = {}) =>
  (await who.tool<SearchResults>("search_documents", { query, ...more })).data.results;

async function textOf(path: string, body: string | Uint8Array): Promise<string> {
  expect((await put(path, body)).data.problem).toBeNull();
  return (await read(path)).text.replace(/\n+/g, "\n").trim();
}

beforeAll(async () => {
  ada = await office.join("Ada");
  li = await office.join("Li", { locale: "zh" });
});

const paragraph = (text: string, settings = "") =>
  `<w:p><w:pPr>${settings}</w:pPr><w:r><w:t>${text}</w:t></w:r></w:p>`;
const docx = (body: string, parts = {}) =>
  officeFile("word/document.xml", { "word/document.xml": `<w:document>${body}</w:document>`, ...parts });

describe("formats", () => {
  test("a PDF's passages keep to their pages, also in Chinese without an embedded font", async () => {
    const pdf = pdfOf([pdfLine("Travel policy"), "", pdfChineseLine("差旅费报销")]);
    expect(await textOf("policy.pdf", pdf)).toBe("Travel policy\n差旅费报销");
    expect(await search("差旅")).toMatchObject([{ location: "Page 3", offset: 15, length: 7 }]);
    await put("policy.pdf", pdf, li);
    expect(await search("travel", li)).toMatchObject([{ location: "第 1 页" }]);

    const { render } = office.runtime.registry.require("read_file");
    expect(render(await read("policy.pdf"), 5000)).toMatch(/Page 1\nTravel policy\s+\[#\w+\] Page 3\n差旅费/);
  });

  test("a DOCX gives headings, numbers, tables and notes, and nothing that was struck out", async () => {
    const clause = '<w:numPr><w:numId w:val="1"/></w:numPr>';
    const body = [
      paragraph("Lease", '<w:pStyle w:val="1"/>'),
      paragraph("The tenant pays monthly &amp; in advance.", clause),
      '<w:p><w:del><w:r><w:t>Never</w:t></w:r></w:del><w:r><w:t>Pets</w:t><w:footnoteReference w:id="2"/></w:r></w:p>',
      paragraph("Deposit", `<w:outlineLvl w:val="1"/>${clause}`),
      `<w:tbl><w:tr><w:tc>${paragraph("Garage")}</w:tc><w:tc>${paragraph("300")}</w:tc></w:tr></w:tbl>`,
    ];
    const file = docx(body.join(""), {
      "word/_rels/document.xml.rels": links(
        ["styles", "s.xml"],
        ["numbering", "n.xml"],
        ["footnotes", "f.xml"],
      ),
      "word/s.xml": '<w:style w:styleId="1"><w:name w:val="heading 1"/></w:style>',
      "word/f.xml": `<w:footnote w:id="2">${paragraph("Not snakes.")}</w:footnote>`,
      "word/n.xml": `<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="chineseCounting"/>
        <w:lvlText w:val="第%1条"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`,
    });
    expect((await textOf("a.docx", file)).split("\n")).toEqual([
      ...["# Lease", "第一条 The tenant pays monthly & in advance.", "Pets", "[footnote: Not snakes.]"],
      ...["## 第二条 Deposit", "| Garage | 300 |"],
    ]);
    expect(await search("garage")).toMatchObject([{ title: "Lease", location: "第二条 Deposit" }]);
  });

  test("an XLSX gives each sheet's values as a person sees them", async () => {
    const file = officeFile("xl/workbook.xml", {
      "xl/workbook.xml": '<x:sheet name="Costs" r:id="r0"/><x:sheet name="备注" r:id="r1"/>',
      "xl/_rels/workbook.xml.rels": links(
        ["worksheet", "1.xml"],
        ["worksheet", "/xl/2.xml"],
        ["sharedStrings", "t.xml"],
        ["styles", "s.xml"],
      ),
      "xl/t.xml": "<si><r><t>Ton</t></r><r><t>er</t></r><rPh><t>aid</t></rPh></si>",
      "xl/s.xml": `<numFmts><numFmt numFmtId="170" formatCode='yyyy"年"m"月"'/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="170"/><xf numFmtId="9"/></cellXfs>`,
      "xl/1.xml": `<row><c t="s"><v>0</v></c><c r="C1"><v>1.1000000000000001</v></c><c s="1"><v>45351</v></c>
        <c s="2"><v>7.0000000000000007E-2</v></c><c><f>C1*2</f><v>2.2</v></c><c><f>C1*3</f><v/></c></row>`,
      "xl/2.xml": '<row><c t="inlineStr"><is><t>Stapler</t></is></c></row>',
    });
    expect(await textOf("a.xlsx", file)).toBe(
      "## Costs\n| Toner |  | 1.1 | 2024-02-29 | 7% | 2.2 | =C1*3 |\n## 备注\n| Stapler |",
    );
    expect(await search("stapler")).toMatchObject([{ location: "备注" }]);
  });

  test("a PPTX gives its slides in the order shown, with their notes", async () => {
    const shape = (text: string, type = "") =>
      `<p:sp><p:ph type="${type}"/><a:p><a:t>${text}</a:t></a:p></p:sp>`;
    const file = officeFile("ppt/p.xml", {
      "ppt/p.xml": '<p:sldId id="9" r:id="r1"/><p:sldId id="8" r:id="r0"/>',
      "ppt/_rels/p.xml.rels": links(["slide", "s/1.xml"], ["slide", "s/2.xml"]),
      "ppt/s/1.xml": shape("Questions") + shape("2", "sldNum"),
      "ppt/s/2.xml": shape("Launch", "title"),
      "ppt/s/_rels/1.xml.rels": links(["notesSlide", "../n.xml"]),
      "ppt/n.xml": shape("Thank the caterers"),
    });
    expect(await textOf("a.pptx", file)).toBe("# Launch\nQuestions\nThank the caterers");
    expect(await search("caterer")).toMatchObject([{ title: "Launch", location: "Slide 2" }]);
  });

  const gbk = (text: string) => iconv.encode(text, "gbk");
  const mail =
    "Subject: 周报\nFrom: Li <li@example.com>\nContent-Type: text/html; charset=gbk\n\n<p>完成盘点";
  const odt = { "META-INF/manifest.xml": "<m/>", "content.xml": "<text:p>a<text:s/>b</text:p>" };

  test.each([
    [
      "a.html",
      iconv.encode("<meta charset=big5><script>x()</script><ol><li>倉庫<li>b</ol>", "big5"),
      "1. 倉庫\n2. b",
    ],
    ["export.xls", "<table><tr><td colspan=2>a<td>b</table>", "| a |  | b |"],
    ["a.eml", gbk(mail), "# 周报\nFrom: Li <li@example.com>\n完成盘点"],
    ["a.json", String.raw`{"\u540d": "\\u540d \u0022"}`, String.raw`{"名": "\\u540d \u0022"}`],
    ["a.odt", zipOf(odt), "a b"],
    ["short.csv", gbk("姓名\n张伟"), "姓名\n张伟"],
    ["western.csv", iconv.encode("Café Müller, Größe 5", "latin1"), "Café Müller, Größe 5"],
    ["unmarked.txt", iconv.encode("Hello 世界", "utf16be"), "Hello 世界"],
    ["ended.txt", "Hello 世界, again\0", "Hello 世界, again"],
    ["padded.txt", gbk("姓名和部门\0\0\0\n张伟，财务"), "姓名和部门\n张伟，财务"],
    ["unmarked-zh.txt", iconv.encode("会议纪要：预算已经通过。\n", "utf16le"), "会议纪要：预算已经通过。"],
    ["word.pdf", docx(paragraph("Misnamed")), "Misnamed"],
    ["pdf.txt", pdfOf([pdfLine("Misnamed")]), "Misnamed"],
  ])("%s is read", async (path, body, text) => {
    expect(await textOf(path, body)).toBe(text);
  });

  test("a comment in a block of code is no heading", async () => {
    await put("setup.md", `Setting up\n===\n\n${"Words. ".repeat(9)}\n\`\`\`\n# as root\nkubectl\n\`\`\``);
    expect(await search("kubectl")).toMatchObject([{ title: "Setting up", location: "Setting up" }]);
  });
});

const key = `<${"ab".repeat(32)}>`;
const LOCK = `/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${key}/U${key}>>`;

test.each([
  ["scan.pdf", pdfOf(["BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"]), "scanned"],
  ["locked.pdf", pdfOf([pdfLine("Secret")], LOCK), "password"],
  ["locked.docx", compoundFile("EncryptedPackage"), "password"],
  ["locked.xlsx", compoundFile("EncryptedPackage"), "password"],
  ["cut.pdf", pdfOf([pdfLine("Lost")]).subarray(0, 200), "damaged"],
  ["garbled.pdf", pdfOf([Buffer.from("not what was packed")]), "damaged"],
  ["cut.docx", docx(paragraph("Lost")).subarray(0, 200), "damaged"],
  ["nested.docx", docx("<w:p>".repeat(30_000)), "damaged"],
  ["words.xlsx", "Only words", "damaged"],
  ["old.doc", compoundFile("WordDocument"), "DOCX"],
  ["blank.pdf", pdfOf(["", "1 g 0 0 600 800 re f"]), "no text"],
  ["packed-blank.pdf", pdfOf([deflateSync("")]), "no text"],
  ["blank.docx", docx(""), "no text"],
  ["film.mp4", Buffer.from([0, 0, 0, 24, 0xff]), "type of file"],
])("%s is kept, and names its one cause", async (path, body, cause) => {
  const { problem } = (await put(path, body)).data;
  expect(problem).toContain(cause);
  const others = ["scanned", "password", "damaged"].filter((word) => word !== cause);
  expect(problem).not.toMatch(new RegExp(others.join("|")));
});

describe("limits", () => {
  /** A deflate stream of so many megabytes of one byte, made without ever holding them. */
  function packed(megabytes: number): Buffer {
    const block = deflateRawSync(Buffer.alloc(2 ** 20, " "), { finishFlush: constants.Z_FULL_FLUSH });
    return Buffer.concat([...Array<Buffer>(megabytes).fill(block), deflateRawSync("")]);
  }

  function unpackingTo501(declaredBytes: number): Buffer {
    const file = Buffer.from(zipSync({ "word/document.xml": packed(501) }, { level: 0 }));
    const entry = file.lastIndexOf("PK\x01\x02");
    file.writeUInt16LE(8, entry + 10);
    file.writeUInt32LE(declaredBytes, entry + 24);
    return file;
  }

  test.each([
    ["honest.docx", () => unpackingTo501(501 * 2 ** 20), "500 MB"],
    ["understated.docx", () => unpackingTo501(1000), "500 MB"],
    ["swelling.pdf", () => pdfOf([Buffer.concat([Buffer.from([0x78, 0x9c]), packed(900)])]), "256 MB"],
  ])("%s is refused, and the next file is read", async (path, make, limit) => {
    const before = await office.counts();
    const answer = await put(path, make());
    expectError(answer, "LIMIT_EXCEEDED");
    expect(answer.error.message).toContain(limit);
    expect(await office.counts()).toEqual(before);
    expect(await textOf(`after-${path}.html`, "<p>Fine")).toBe("Fine");
  });

  test("a job ends when its time is up, or when it is called off", async () => {
    const run = (bounds: object) =>
      runJob("document", unpackingTo501(1000), { extension: "docx", locale: "en" }, bounds);
    await expect(run({ seconds: 0.001 })).rejects.toThrow("at most 0.001 seconds");
    await expect(run({ signal: AbortSignal.timeout(1) })).rejects.toMatchObject({ name: "TimeoutError" });
  });
});

describe("ranking", () => {
  const paths = async (...args: Parameters<typeof search>) => (await search(...args)).map(({ path }) => path);

  test("words that stand together, radicals, accents and initials", async () => {
    await put("apart.txt", "The flow of people and the cash desk.");
    await put("together.txt", "The desk of people and the cash flow.");
    await put("copied.txt", "⻓期⽬标, résumé, for IT");
    expect(await paths("cash flow")).toEqual(["together.txt", "apart.txt"]);
    for (const query of ["长期", "目标", "标 zzz", "resume", "what does IT own"])
      expect(await paths(query)).toEqual(["copied.txt"]);
  });

  test("neither one long file nor other people's crowd out a weaker match", async () => {
    const sections = "## Quokka\n\nQuokka, quokka, and yet another quokka here.\n".repeat(300);
    await put("theirs.md", sections, li);
    await put("long.md", sections);
    await put("weak.md", `A quokka. ${"Other words. ".repeat(100)}`);
    expect(await paths("quokka")).toEqual(["long.md", "weak.md"]);
    expect(await paths("quokka", li)).toEqual(["theirs.md"]);
  });

  test("a search follows a new name, a corrected type and the trash", async () => {
    await put("walrus.txt", "Nothing of note.");
    await ada.tool("move_file", { path: "walrus.txt", to: "narwhal.txt" });
    expect(await paths("walrus")).toEqual([]);
    expect(await search("narwhal")).toMatchObject([{ title: "narwhal", doc_type: "other" }]);
    await ada.tool("set_file_type", { path: "narwhal.txt", doc_type: "spec" });
    expect(await paths("narwhal", ada, { doc_type: "spec" })).toEqual(["narwhal.txt"]);
    expect(await paths("narwhal", ada, { doc_type: "other" })).toEqual([]);
    await ada.tool("delete_file", { path: "narwhal.txt" });
    expect(await paths("narwhal")).toEqual([]);
  });
});
