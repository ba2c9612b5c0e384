// A query as one SELECT. Names come from the schema, and values travel as parameters.
import type { Condition, Span } from "../recipe";
import type { Query, SqlColumn } from "./connection";

export const LONGEST_CELL = 2000;

export interface Dialect {
  /** What stands for the parameter with this number, counted from 1. */
  parameter(number: number): string;
  /** The function that finds one text in another. */
  find: string;
  /** Turns a date's expression into text such as 2027-01-31 09:30:00. */
  dateText(sql: string): string;
}

export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** The first and last second of a month, day or minute, as text that sorts among dates. */
function secondsOf([from, to]: [string, string]): [string, string] {
  const fill = (date: string, edge: string) => date.replace("T", " ") + edge.slice(date.length);
  return [fill(from, "0000-01-01 00:00:00"), fill(to, "0000-12-31 23:59:59")];
}

export function toStatement(
  dialect: Dialect,
  from: string,
  all: SqlColumn[],
  query: Query,
): { text: string; values: string[] } {
  const values: string[] = [];
  const bind = (value: string) => `CAST(${dialect.parameter(values.push(value))} AS TEXT)`;
  const named = (name: string) => all.find((column) => column.name === name)!;
  const textOf = ({ type, sql }: SqlColumn) =>
    type === "date" ? dialect.dateText(sql) : `CAST(${sql} AS TEXT)`;

  const test = (column: SqlColumn, op: Condition["op"], span: Span): string => {
    const text = textOf(column);
    if (!span) return `coalesce(${text}, '') = ''`;
    if (op === "contains") return `${dialect.find}(lower(${text}), lower(${bind(span[0])})) > 0`;
    const left = { number: column.sql, date: text, text: `lower(${text})` }[column.type];
    const [first, last] = column.type === "date" ? secondsOf(span) : span;
    const guard = column.strictSql ? `${column.strictSql} IS NOT NULL AND ` : "";
    const is = (sign: string, value: string) =>
      `${guard}${left} ${sign} ${column.type === "number" ? `CAST(${bind(value)} AS NUMERIC)` : `lower(${bind(value)})`}`;
    if (op === "lt" || op === "gte") return is(op === "lt" ? "<" : ">=", first);
    if (op === "gt" || op === "lte") return is(op === "gt" ? ">" : "<=", last);
    return first === last ? is("=", first) : `${is(">=", first)} AND ${is("<=", last)}`;
  };
  const conditions = query.where.map(({ column, op, spans }) => {
    const any = spans.map((span) => `(${test(named(column), op, span)})`).join(" OR ");
    return op === "ne" ? `(${any}) IS NOT TRUE` : `(${any})`;
  });
  const order = query.order.map(({ column, isDescending }) => {
    const { sql, strictSql = sql } = named(column);
    return `${strictSql} ${isDescending ? "DESC" : "ASC"} NULLS LAST`;
  });
  const cells = query.columns.map((column) => `substr(${textOf(column)}, 1, ${LONGEST_CELL + 1})`);
  const clauses = [
    `SELECT ${cells.join(", ")} FROM ${from} AS t`,
    conditions.length > 0 && `WHERE ${conditions.join(" AND ")}`,
    order.length > 0 && `ORDER BY ${order.join(", ")}`,
    `LIMIT ${query.limit}`,
  ];
  return { text: clauses.filter(Boolean).join(" "), values };
}
