// Generated mail, written straight into a Maildir: conversations in two languages, newsletters and attachments.
import { randomBytes } from "node:crypto";
import { chownSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { base64Part, letter, multipart, part } from "../tests/support/mail/letters";

const SPAN_MS = 5 * 365 * 86_400_000;
const CHINESE =
  "会议 预算 合同 项目 客户 报告 请 确认 周四 安排 进度 发票 审批 方案 谢谢 我们 已经 需要".split(" ");
const FILE = randomBytes(60_000);

let state = 1;
const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
/** Low numbers are common, as some words and some senders are. */
const skewed = (most: number) => Math.floor(most ** random());
const english = (count: number) => Array.from({ length: count }, () => `term${skewed(20_000)}`).join(" ");
const chinese = (count: number) =>
  Array.from({ length: count }, () => CHINESE[skewed(CHINESE.length + 1) - 1]).join("");
const lines = (count: number, line: () => string) => Array.from({ length: count }, line).join("\r\n");

interface Thread {
  subject: string;
  person: string;
  ids: string[];
  isChinese: boolean;
}

function newsletter(headers: Record<string, string>): Buffer {
  const cell = () =>
    `<tr><td style=3D"padding:12px;font-family:Arial,sans-serif;color:#333333">=\r\n${english(8)}=\r\n<a href=3D"https://news.example.org/${skewed(1e9)}">More</a></td></tr>`;
  const sender = {
    From: `News <news${skewed(40)}@example.org>`,
    "List-Unsubscribe": "<https://news.example.org/u>",
  };
  const kind = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Transfer-Encoding": "quoted-printable",
  };
  return letter(english(6), { ...headers, ...sender, ...kind }, `<table>${lines(60, cell)}</table>`);
}

function conversation({ subject, isChinese }: Thread, headers: Record<string, string | null>): Buffer {
  const text = lines(4 + skewed(40), () => (isChinese ? chinese(12) : english(9)));
  const charset = isChinese ? "gbk" : "utf-8";
  const form = (type: string, body: string) =>
    base64Part({ "Content-Type": `text/${type}; charset=${charset}` }, iconv.encode(body, charset));
  const forms = [form("plain", text), form("html", `<div>${text.replaceAll("\r\n", "<br>")}</div>`)];
  if (random() > 0.1) return letter(subject, ...multipart("alternative", forms, headers));
  const file = base64Part(
    { "Content-Type": "application/pdf", "Content-Disposition": `attachment; filename=${english(1)}.pdf` },
    FILE,
  );
  return letter(subject, ...multipart("mixed", [part(...multipart("alternative", forms)), file], headers));
}

/** Returns the bytes written. Three in ten are newsletters, one in five is sent, and most of the rest is in the inbox. */
export function fillMaildir(directory: string, me: string, count: number): number {
  const { uid, gid } = statSync(directory);
  const threads: Thread[] = [];
  const start = Date.now() - SPAN_MS;
  let bytes = 0;
  for (let index = 0; index < count; index++) {
    const date = new Date(start + (index / count) * SPAN_MS);
    const id = `<${index}@example.org>`;
    const headers = { To: me, Date: date.toUTCString(), "Message-ID": id };
    let [raw, folder]: [Buffer | undefined, string] = [undefined, random() < 0.15 ? ".Archive" : ""];
    if (random() < 0.3) raw = newsletter(headers);
    else {
      if (threads.length === 0 || random() < 0.4) {
        const [isChinese, number] = [random() < 0.25, skewed(2000)];
        const subject = isChinese ? `=?utf-8?B?${Buffer.from(chinese(4)).toString("base64")}?=` : english(5);
        threads.push({
          subject,
          isChinese,
          person: `Person${number} Lee <person${number}@example.org>`,
          ids: [],
        });
      }
      const thread = threads.at(-Math.min(skewed(20), threads.length))!;
      const isMine = random() < 0.3;
      const people: Record<string, string | null> = isMine
        ? { From: me, To: thread.person, Received: null }
        : { From: thread.person };
      raw = conversation(thread, { ...headers, ...people, References: thread.ids.join("\r\n ") || null });
      thread.ids.push(id);
      if (isMine) folder = ".Sent";
    }
    const name = `${Math.floor(date.getTime() / 1000)}.M${index}.bench,S=${raw.length},W=${raw.length}`;
    const path = join(directory, folder, "cur", `${name}:2,${folder || random() < 0.9 ? "S" : ""}`);
    writeFileSync(path, raw);
    chownSync(path, uid, gid);
    utimesSync(path, date, date);
    bytes += raw.length;
  }
  return bytes;
}
