// Any result for people, from its shape alone, so that a new tool needs no code here.
import { plain, plainLine } from "./plain";
import type { Terminal } from "./terminal";

type Row = Record<string, unknown>;
type Fit = typeof import("./fit");

/** What stands for a whole object in one cell. */
const NAMING_KEYS = ["name", "title", "label", "email", "text", "message", "path"];
/** Copied into the next command, so never shortened. */
const HANDLE = /^(id|\w+_id|path|tool|workflow|dataset)$/;
/** Flags that only the pages and the model act on. */
const BOOKKEEPING = ["sample", "outside_text", "editable", "answerable"];
const MOMENT = /^(\d{4}-\d\d-\d\d)T(\d\d:\d\d):\d\d(\.\d+)?[+-]\d\d:\d\d$/;

function isRow(value: unknown): value is Row {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isEmpty(value: unknown): boolean {
  return value === null || value === undefined || value === "" || (Array.isArray(value) && !value.length);
}

function isList(value: unknown): value is Row[] {
  return Array.isArray(value) && value.length > 0 && value.every(isRow);
}

/** Such as a person, whose name says enough. */
function isSmall(row: Row): boolean {
  return Object.keys(row).length <= 2 && nameOf(row) !== undefined;
}

function nameOf(row: Row): string | undefined {
  return NAMING_KEYS.map((key) => row[key]).find(
    (name): name is string => typeof name === "string" && name !== "",
  );
}

/** An object that has no name is spread over columns such as "amount.sum". */
function flatten(row: Row, prefix = ""): [string, unknown][] {
  return Object.entries(row).flatMap(([key, value]): [string, unknown][] =>
    isRow(value) && !nameOf(value) ? flatten(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}

function cell(value: unknown): string {
  if (isEmpty(value)) return "";
  if (isRow(value)) return nameOf(value) ?? JSON.stringify(value);
  if (!Array.isArray(value)) return String(value);
  const items = value.map(cell);
  return items.join(items.some((item) => /[.。]$/.test(item)) ? "\n" : ", ");
}

class Page {
  private readonly blocks: string[] = [];

  constructor(
    private readonly terminal: Terminal,
    private readonly fit: Fit | undefined,
  ) {}

  get text(): string {
    return this.blocks.join("\n\n");
  }

  record(row: Row, path = ""): void {
    const entries = Object.entries(row).filter(([key, value]) => !isEmpty(value) && !this.hides(key, value));
    const isPart = (value: unknown) => isList(value) || (isRow(value) && !isSmall(value));
    const parts = entries.filter(([, value]) => isPart(value));
    for (const [key, value] of path ? [] : parts) this.part(key, value, parts.length > 1);
    this.pairs(
      entries.flatMap(([key, value]) => (isPart(value) ? [] : [[plainLine(key), this.show(value)]])),
      path,
    );
    for (const [key, value] of path ? parts : []) this.part(`${path}.${key}`, value, true);
  }

  table(nested: Row[], heading = ""): void {
    const rows = nested.map((row) => Object.fromEntries(flatten(row)));
    const keys = [...new Set(rows.flatMap(Object.keys))];
    // A script counts on each column's place, and a person would sooner not see empty ones.
    const shown = this.fit
      ? keys.filter((key) =>
          rows.some((row) => !isEmpty(row[key]) && row[key] !== false && !this.hides(key, row[key])),
        )
      : keys;
    if (shown.length === 0) return;
    const grid = [shown, ...rows.map((row) => shown.map((key) => this.show(row[key])))].map((cells) =>
      cells.map(plainLine),
    );
    if (!this.fit)
      return this.add(
        heading,
        grid.map((cells) => cells.join("\t")),
      );
    const isKept = shown.map((key) => HANDLE.test(key) || rows.some((row) => MOMENT.test(cell(row[key]))));
    const { lines, leftOut } = this.fit.fitTable(grid, this.terminal.width!, isKept);
    const names = leftOut.join(", ");
    const remark = this.terminal.t({
      en: `(No room for ${names}. See --output json.)`,
      zh: `（宽度不足，未显示 ${names}。可用 --output json 查看。）`,
    });
    this.add(heading, [...lines, ...(names ? this.fit.wrap(remark, this.terminal.width!) : [])]);
  }

  private hides(key: string, value: unknown): boolean {
    return Boolean(this.fit) && typeof value === "boolean" && BOOKKEEPING.includes(key);
  }

  private part(name: string, value: unknown, hasHeading: boolean): void {
    if (isList(value)) this.table(value, hasHeading ? name : "");
    else this.record(value as Row, name);
  }

  private pairs(pairs: [string, string][], heading: string): void {
    if (pairs.length === 0) return;
    const tabbed = () => pairs.map(([key, value]) => `${key}\t${value.replaceAll("\n", "\n\t")}`);
    this.add(heading, this.fit?.fitPairs(pairs, this.terminal.width!) ?? tabbed());
  }

  /** Times already come in the user's zone, so a person needs neither the offset nor the seconds. */
  private show(value: unknown): string {
    const text = plain(cell(value)).trimEnd();
    return this.fit ? text.replace(MOMENT, "$1 $2") : text;
  }

  private add(heading: string, lines: string[]): void {
    this.blocks.push([...(heading ? [`${plainLine(heading)}:`] : []), ...lines].join("\n"));
  }
}

/** Aligned at a terminal, and separated by tabs in a pipe. */
export async function showData(terminal: Terminal, data: unknown): Promise<string> {
  if (terminal.wantsJson) return "";
  const page = new Page(terminal, terminal.width ? await import("./fit") : undefined);
  if (isList(data)) page.table(data);
  else if (isRow(data)) page.record(data);
  else return plain(cell(data));
  return page.text;
}

/** A page of a list is only its rows. Where it stands in the whole is a remark. */
export function splitPaging(terminal: Terminal, data: unknown): { rest: unknown; remark: string } {
  if (!isRow(data) || !("next_cursor" in data)) return { rest: data, remark: "" };
  const { total, next_cursor: cursor, ...rest } = data;
  const more = {
    en: `${total} in all. For the next page add --cursor ${cursor}`,
    zh: `共 ${total} 项。加上 --cursor ${cursor} 可查看下一页`,
  };
  const none = { en: "Nothing found.", zh: "没有结果。" };
  return { rest, remark: cursor ? terminal.t(more) : total === 0 ? terminal.t(none) : "" };
}
