import { z } from "zod";

/** The fields that every list takes. */
export const pageInput = {
  limit: z.int().min(1).max(500).optional(),
  cursor: z
    .string()
    .refine((cursor) => /^\d{1,9}$/.test(cursor), {
      params: { expected: { en: "the next_cursor of an earlier page", zh: "上一页返回的 next_cursor" } },
    })
    .optional(),
};

export const pageOutput = { total: z.number(), next_cursor: z.string().nullable() };

export interface PageRequest {
  limit?: number;
  cursor?: string;
}

export interface PageInfo {
  total: number;
  next_cursor: string | null;
}

export function pageWindow({ limit = 500, cursor }: PageRequest): { skip: number; take: number } {
  return { skip: Number(cursor ?? 0), take: limit };
}

export function pageInfo(request: PageRequest, total: number): PageInfo {
  const { skip, take } = pageWindow(request);
  return { total, next_cursor: skip + take < total ? String(skip + take) : null };
}

/** A list for the model: as many whole lines as fit, then what was left out and how to get it. */
export function renderList(lines: string[], total: number, room: number): string {
  let left = room - 120;
  const shown = lines.filter((line) => (left -= line.length + 1) >= 0);
  if (shown.length === total) return shown.join("\n");
  return `${shown.join("\n")}\n(${shown.length} of ${total} shown. Narrow the request to see the others.)`;
}
