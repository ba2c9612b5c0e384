import { Decimal } from "decimal.js";

export interface Cell {
  /** `uncomputed` is a formula that was saved without its result. */
  kind: "text" | "number" | "date" | "time" | "boolean" | "error" | "uncomputed";
  /**
   * A number as a plain decimal (12% is 0.12), a date as YYYY-MM-DD with THH:mm:ss unless it is midnight, a time or a
   * duration as H:mm:ss, TRUE or FALSE, or an error such as #DIV/0!.
   */
  text: string;
  /** Without the "=". Empty in a cell that shares another's formula. */
  formula?: string;
  isPercent?: true;
}

export type NumberStyle = "plain" | "percent" | "date" | "time" | "duration";

/** Formats that a workbook names only by number. Those from 27 to 36 and 50 to 58 are East Asian. */
const BUILT_IN: [NumberStyle, number[]][] = [
  ["percent", [9, 10]],
  ["date", [14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58]],
  ["time", [18, 19, 20, 21, 32, 33, 34, 35, 45, 47, 55, 56]],
  ["duration", [46]],
];

export function numberStyle(id: number, code: string | undefined): NumberStyle {
  if (code === undefined) return BUILT_IN.find(([, ids]) => ids.includes(id))?.[0] ?? "plain";
  const unquoted = code.replace(/"[^"]*"|[\\_*]./g, "");
  if (/\[(h+|m+|s+)\]/i.test(unquoted)) return "duration";
  const marks = unquoted.replace(/\[[^\]]*\]|general/gi, "");
  if (/[0#]/.test(marks.replace(/s\.0+/gi, "s"))) return marks.includes("%") ? "percent" : "plain";
  if (/[yd]|mmm|aaa/i.test(marks)) return "date";
  if (/[hs]/i.test(marks)) return "time";
  return /m/i.test(marks) ? "date" : "plain";
}

const DAY_SECONDS = 86_400;
/** 31 December 9999. */
const LAST_DAY = 2_958_465;

/** A spreadsheet shows 15 digits, and saves binary noise after them: 1.1 as 1.1000000000000001. */
function toDecimal(saved: string): string {
  if (/^-?\d+$/.test(saved) || (saved.length <= 16 && /^-?\d+\.\d*[1-9]$/.test(saved))) return saved;
  return new Decimal(Number(saved) === 0 ? 0 : saved).toSignificantDigits(15).toFixed();
}

function toClock(days: number): string {
  const seconds = Math.round(days * DAY_SECONDS);
  return Math.floor(seconds / 3600) + new Date(seconds * 1000).toISOString().slice(13, 19);
}

export function dateCell(iso: string): Cell {
  return { kind: "date", text: iso.slice(0, 19).replace("T00:00:00", "") };
}

export function numberCell(saved: string, style: NumberStyle, countsFrom1904: boolean): Cell {
  const days = Number(saved);
  if (!Number.isFinite(days)) return { kind: "text", text: saved };
  if (style === "percent") return { kind: "number", text: toDecimal(saved), isPercent: true };
  if (style === "plain" || days < 0 || days > LAST_DAY) return { kind: "number", text: toDecimal(saved) };
  if (style === "duration" || (style === "time" && days < 1)) return { kind: "time", text: toClock(days) };
  // Excel counts a 29 February 1900 that never was.
  const origin = countsFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, days < 60 ? 31 : 30);
  return dateCell(new Date(origin + Math.round(days * DAY_SECONDS) * 1000).toISOString());
}
