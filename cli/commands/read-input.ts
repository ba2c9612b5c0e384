import { createReadStream } from "node:fs";
import { AppError } from "@/lib/platform/errors";
import { quote, type Text } from "@/lib/platform/i18n";
import { UsageError } from "../refusals";
import type { Terminal } from "../terminal/terminal";
import { parseJson } from "./flags";

/** As for a JSON body over HTTP. */
const MOST_TEXT_MEGABYTES = 1;

const DISK_TROUBLE: Record<string, Text> = {
  ENOENT: {
    en: "There is no such file or folder. Check the path.",
    zh: "找不到此文件或文件夹，请检查路径。",
  },
  EACCES: {
    en: "You are not allowed to read it. Check its permissions.",
    zh: "没有读取权限，请检查权限设置。",
  },
  EISDIR: { en: "It is a folder. Name a file.", zh: "这是一个文件夹，请指定文件。" },
};

/** Puts an error of the disk into words. Any other is left as it is. */
export function diskTrouble(thrown: unknown, path?: string): unknown {
  const text = DISK_TROUBLE[(thrown as NodeJS.ErrnoException).code ?? ""];
  if (!text) return thrown;
  const name = path === undefined ? "" : `${quote(path)}: `;
  return new AppError("RESOURCE_NOT_FOUND", { en: name + text.en, zh: name + text.zh });
}

/** A file, or standard input for "-". It stops reading at the limit, since a pipe may never end. */
export async function readBytes({ host }: Terminal, path: string, megabytes: number): Promise<Buffer> {
  const pieces: Buffer[] = [];
  let size = 0;
  try {
    for await (const piece of path === "-" ? (host.stdin ?? []) : createReadStream(path)) {
      pieces.push(Buffer.from(piece as Buffer));
      if ((size += pieces.at(-1)!.length) <= megabytes * 1024 * 1024) continue;
      throw new AppError("LIMIT_EXCEEDED", {
        en: `The limit here is ${megabytes} MB, and ${quote(path)} is larger. Nothing was done.`,
        zh: `此处的大小上限为 ${megabytes} MB，${quote(path)} 已超出。未做任何操作。`,
      });
    }
  } catch (thrown) {
    throw diskTrouble(thrown, path);
  }
  return Buffer.concat(pieces);
}

export async function readText(terminal: Terminal, path: string): Promise<string> {
  const bytes = await readBytes(terminal, path, MOST_TEXT_MEGABYTES);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new UsageError({
      en: `${quote(path)} is not UTF-8 text. Save it as UTF-8.`,
      zh: `${quote(path)} 不是 UTF-8 文本。请以 UTF-8 编码保存。`,
    });
  }
}

/** The value of --input: JSON, "@FILE" or "-". */
export async function readInput(terminal: Terminal, given = "{}"): Promise<Record<string, unknown>> {
  const path = given === "-" ? given : /^@(.+)/s.exec(given)?.[1];
  const input = parseJson(path ? await readText(terminal, path) : given, "input");
  if (input && typeof input === "object" && !Array.isArray(input)) return input as Record<string, unknown>;
  const text = {
    en: '--input must be one JSON object, such as {"title": "Send the budget"}.',
    zh: '--input 应为一个 JSON 对象，例如 {"title": "提交预算"}。',
  };
  throw new UsageError(text, "input");
}
