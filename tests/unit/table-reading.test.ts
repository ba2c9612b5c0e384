// The worker's job, run here: a table gives the same cells however it was saved.
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { Pace } from "@/lib/office/data/pace";
import { fromParts, type Part } from "@/lib/office/data/parts";
import { readTableParts } from "@/lib/office/data/reading/table-job";
import type { FileOptions } from "@/lib/office/data/recipe";
import { rowsOf } from "@/lib/office/data/table";
import { workbook } from "../support/workbook";

async function read(file: string | Uint8Array, options: Partial<FileOptions> = {}) {
  const parts: Part[] = [];
  const all = { path: "t.csv", locale: "en", timeZone: "Europe/London", ...options } as const;
  for await (const part of readTableParts(Buffer.from(file), all)) parts.push(part);
  const table = await fromParts(parts, new Pace());
  const rows = rowsOf(table);
  return {
    ...{ table, rows, column: (name: string) => rows.map((row) => row[name]) },
    notes: table.notes.map(({ text }) => text.en).join("\n"),
    warnings: table.notes.filter(({ isWarning }) => isWarning),
  };
}

const HEAD = "date,region,amount\n";
const BODY = "2027-01-31,North,1234.5\n2027-02-03,South,-20\n2027-02-04,North,12000\n";
const ROWS = [
  { date: "2027-01-31", region: "North", amount: "1234.5" },
  { date: "2027-02-03", region: "South", amount: "-20" },
  { date: "2027-02-04", region: "North", amount: "12000" },
];
const withCells = (name: "amount" | "date", cells: string[], mark = ",") =>
  [Object.keys(ROWS[0]!), ...ROWS.map((row, index) => Object.values({ ...row, [name]: cells[index] }))]
    .map((row) => row.map((cell) => (cell!.includes(mark) ? `"${cell}"` : cell)).join(mark))
    .join("\n");
const amounts = (text: string, mark?: string) => withCells("amount", text.split("|"), mark);
const dates = (text: string) => withCells("date", text.split("|"));

describe("the same rows, with no warning", () => {
  test.each<[string, string | Uint8Array, string?]>([
    ["tabs and old line ends", (HEAD + BODY).replaceAll(",", "\t").replaceAll("\n", "\r")],
    ["NULs after texts", HEAD + BODY.replaceAll("North", "North\0")],
    ["a full row of groups above the header", `When,Where,Values\n${HEAD}${BODY}`],
    ["a stated separator", `sep=;\n${(HEAD + BODY).replaceAll(",", ";")}`],
    ["UTF-16", iconv.encode(HEAD + BODY, "utf16le", { addBOM: true })],
    ["decimal commas", amounts("1234,50|-20,00|12000,00", ";")],
    ["thousands points", amounts("1.234,50 €|-20 €|12.000 €", ";")],
    ["thousands spaces", amounts("1\u00a0234,5|−20|12\u202f000", ";")],
    ["apostrophes", amounts("CHF 1'234.50|CHF -20.–|CHF 12’000.–")],
    ["currency signs and brackets", amounts("$1,234.50|($20.00)|USD 12,000")],
    ["accounting format", amounts(" $ 1,234.50 | $ (20.00)| $ 12,000.00 ")],
    ["Chinese amounts", amounts("￥１，２３４．５|-20元|1.2万")],
    ["exponents and a trailing minus", amounts("1.2345E+03|20-|1.2e4")],
    ["day first", dates("31/01/2027|03/02/2027|04/02/2027")],
    ["month first", dates("1/31/27|2/3/27|2/4/27")],
    ["month names", dates("31-Jan-27|Feb 3, 2027|Thu 4 February 2027")],
    ["Chinese dates", dates("2027年1月31日|2027/2/3|2027.02.04 00:00:00")],
    ["day numbers", dates("46418|46421|46422")],
    ["a title and blank rows", `Sales, by region\n\n,,\n${HEAD}${BODY.replace("\n", "\n,,\n\n")}`],
    ["details above", `# Exported: today\nCustomer:,Acme\nPeriod,2027\n\n${HEAD}${BODY}`],
    ["groups above and units below the header", `Details,,Values\n${HEAD},,$\n${BODY}`],
    [
      "a total and remarks",
      `${HEAD}${BODY}Total,,"13,214.50"\n\nSource: the ledger, unaudited\n制表人：张三,,`,
    ],
    ["a total on top", `${HEAD}合计,,13214.5\n${BODY}`],
    ["a total under another name", `${HEAD}${BODY}总金额,,13214.5`],
    ["statistics under the total", `${HEAD}${BODY}Total,,13214.5\nMax,,12000\nAverage,,4404.83\nCount,,3`],
    ["a total with no label", `${HEAD}${BODY},,13214.5`],
    [
      "subtotals",
      `${HEAD}${BODY.replace("\n", "\n,North Total,1234.5\n")},小计,11980\nGrand Total,,13214.5\nAverage,,4404.83`,
    ],
    ["a header on each page", HEAD + BODY.replace("\n", `\n${HEAD}`)],
    ["JSON", JSON.stringify({ data: ROWS.map((row) => ({ ...row, amount: Number(row.amount) })) }), "t.json"],
    [
      "a workbook with formulas",
      workbook({
        Cover: [["Sales"]],
        Sales: [
          ["Sales 2027"],
          [],
          [null, "date", "region", "amount"],
          [null, { day: 46418 }, "North", { formula: "1+1", result: 1234.5000000000002 }],
          [null, { day: 46421 }, "South", "=ROUND(-$D$4/61.7,0)"],
          [null, { day: 46422 }, "North", "=D5*-600"],
          [null, "Total", null, "=SUM(D4:D6)"],
        ],
      }),
      "t.xlsx",
    ],
  ])("%s", async (_, file, path = "t.csv") => {
    const { rows, warnings } = await read(file, { path });
    expect(rows).toEqual(ROWS);
    expect(warnings).toEqual([]);
  });
});

test("GBK, with a spaced total", async () => {
  const file = iconv.encode("一月销售表\n地区,金额\n华北,100\n华东,250.5\n合 计,350.5\n", "gbk");
  const { rows, notes } = await read(file, { locale: "zh" });
  expect(rows).toEqual([
    { 地区: "华北", 金额: "100" },
    { 地区: "华东", 金额: "250.5" },
  ]);
  expect(notes).toContain('"合 计" in row 5');
});

test.each([
  ['item,amount\na,"1,234"\nb,5', ["1234", "5"], "decimal_comma", ["1.234", "5"]],
  ["item;amount\na;1.234\nb;5", ["1234", "5"], "decimal_point", ["1.234", "5"]],
  [
    "item,amount\na,03/04/2027\nb,05/05/2027",
    ["2027-04-03", "2027-05-05"],
    "month_first",
    ["2027-03-04", "2027-05-05"],
  ],
  ["item,amount\na,$5\nb,€7", ["$5", "€7"], "number", ["5", "7"]],
  ["item,amount\na,about 5\nb,7\nc,8", [null, "7", "8"], "text", ["about 5", "7", "8"]],
] as const)(
  "a doubt names the column and offers the other reading: %j",
  async (file, first, other, second) => {
    const doubtful = await read(file);
    expect(doubtful.column("amount")).toEqual(first);
    expect(doubtful.warnings).toMatchObject([
      {
        column: "amount",
        instead: other,
        text: { en: expect.stringMatching(/"amount"/), zh: expect.stringMatching(/"amount"/) },
      },
    ]);
    expect((await read(file, { read_as: [{ column: "Amount", as: other }] })).column("amount")).toEqual(
      second,
    );
  },
);

test("codes stay text, odd headings get names, and N/A is empty", async () => {
  const { rows, table } = await read(
    ",zip,身份证,x,x,rate,area\n1,01234,110101199003074518,1,2,15%,NA\n2,99999,110101199003074519,N/A,#DIV/0!,7.5%,EU\n",
  );
  expect(table.columns.map(({ name, type }) => `${name} ${type}`).join()).toBe(
    "Column 1 number,zip text,身份证 text,x number,x 2 number,rate number,area text",
  );
  expect(rows.map(Object.values)).toEqual([
    ["1", "01234", "110101199003074518", "1", "2", "0.15", "NA"],
    ["2", "99999", "110101199003074519", null, null, "0.075", "EU"],
  ]);
});

test("what only looks like a total or a remark is data", async () => {
  const firms = await read(
    "firm,country,amount\nShell,UK,5\nTotal,France,7\nTotal Energies,France,12\nBP,,\n",
  );
  expect(firms.column("firm")).toEqual(["Shell", "Total", "Total Energies", "BP"]);
  const stale = "item,amount\na,1\nb,2\nTotal,4\n";
  expect((await read(stale)).warnings).toMatchObject([
    { text: { en: expect.stringMatching(/not the sum/) } },
  ]);
  expect((await read(stale, { keep_totals: true })).rows).toHaveLength(3);
});

test.each([
  ["item,amount\na,10\nb,20\nAll regions,30", 2, /^Totals were left out/],
  ["item,amount\na,10\nb,20\nAll Saints,31\nMax,5", 4, /^$/],
  ["item,amount\na,10\nb,20\nc,35\nCompany,65", 4, /Row 5 was counted as data/],
  ["item,amount\na,10\n\nb,pending\nc,5\nd,6", 4, /"pending" in row 4/],
  ["item,revenue\na,1.2m\nb,500000", 2, /lack the m/],
  ["item,qty,amount\na,2,=B2*3", 1, /"amount" has formulas/],
])("a row that could change a sum is settled or named: %j", async (file, count, note) => {
  const { rows, notes } = await read(file);
  expect(rows).toHaveLength(count);
  expect(notes).toMatch(note);
});

test("years can be headings, a table may have none, and a second table is named", async () => {
  expect((await read("region,2026,2027\nNorth,5,6\nSouth,7,8")).column("2027")).toEqual(["6", "8"]);
  expect((await read("North,5\nSouth,7")).column("Column 2")).toEqual(["5", "7"]);
  expect((await read("amount\n1,5\n2,25")).column("amount")).toEqual(["1.5", "2.25"]);
  const two = `${HEAD}${BODY}\nStaff\nname,age\nAda,36\n`;
  expect(await read(two)).toMatchObject({ rows: ROWS, notes: expect.stringMatching(/header_row 7/) });
  expect((await read(two, { header_row: 7 })).rows).toEqual([{ name: "Ada", age: "36" }]);
});

test("a sheet's own numbers are never in doubt, and a formula that we cannot work out is named", async () => {
  const file = workbook({
    A: [
      ["weight", "share", "tax"],
      [1.234, { percent: 0.15 }, "=VLOOKUP(A2,X,2)"],
    ],
  });
  const { rows, table, warnings } = await read(file, { path: "t.xlsx" });
  expect(rows).toMatchObject([{ weight: "1.234", share: "0.15" }]);
  expect(table.columns[1]!.unit).toBe("%");
  expect(warnings).toMatchObject([
    { column: "tax", text: { en: expect.stringMatching(/without their results/) } },
  ]);
});

test.each([
  ["item,amount\na,5\nb,1,234.50\nc,6", /Line 3 has 3 cells/],
  ['item,amount\na,5\n"b,6\nc,7', /Line 3: A quotation mark/],
  ["\n\n", /is empty/],
  ["<html><table></table></html>", /not a table/],
  [`${"a,".repeat(501)}\n`, /up to 500 columns/],
])("refused with its cause: %#", async (file, message) => {
  await expect(read(file)).rejects.toThrow(message);
});
