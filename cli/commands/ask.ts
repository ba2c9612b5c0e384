import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import { MAX_ATTACHMENTS } from "@/lib/agent/messages";
import type { FileInfo } from "@/lib/office/files/file";
import { MAX_FILE_MEGABYTES } from "@/lib/office/files/limits";
import { AppError } from "@/lib/platform/errors";
import type { Session } from "../desk/session";
import { Refusal, UsageError } from "../refusals";
import type { Outcome } from "../terminal/terminal";
import { answerFor, waitingRemark } from "./cards";
import { TurnView } from "./follow-turn";
import { readBytes, readText } from "./read-input";
import { carryThrough } from "./tools";

export interface AskOptions {
  attach?: string[];
  chat?: string;
  continue?: boolean;
}

const STOPPED = {
  en: "The reply was stopped. What it did so far stands.",
  zh: "回复已停止。已完成的操作仍然有效。",
};

/** Where the page puts attachments too. A file that is there already is not stored again. */
async function attach(session: Session, source: string, bytes: Buffer): Promise<string> {
  const { desk, terminal } = session;
  const path = `${terminal.t({ en: "Attachments", zh: "附件" })}/${basename(source).normalize()}`;
  if ((await desk.compare(path, bytes)) === "same") return path;
  const stored = await terminal.during(`${path}…`, desk.upload(path, bytes, { keep_both: true }));
  const { data, error } = (await carryThrough(session, stored)).result;
  if (error) throw new Refusal(error);
  const file = data as FileInfo;
  if (file.problem) terminal.note(`${file.path}: ${file.problem}`);
  return file.path;
}

async function chatIdOf({ desk }: Session, options: AskOptions): Promise<string> {
  // A mistyped id would otherwise start a new chat, which knows nothing of the old one.
  if (options.chat !== undefined) return (await desk.chat(options.chat)).id;
  if (!options.continue) return randomUUID();
  const [latest] = (await desk.chats()).chats;
  if (latest) return latest.id;
  throw new AppError("RESOURCE_NOT_FOUND", {
    en: "You have no chat to continue. Leave --continue out to start one.",
    zh: "没有可继续的对话。去掉 --continue 即可开始新对话。",
  });
}

export async function ask(session: Session, words: string[], options: AskOptions): Promise<Outcome> {
  const { desk, terminal } = session;
  const { attach: sources = [] } = options;
  if (sources.length > MAX_ATTACHMENTS) {
    throw new UsageError({
      en: `A message can carry ${MAX_ATTACHMENTS} files, but ${sources.length} were given. Use "deskhand import" for more.`,
      zh: `一条消息最多附带 ${MAX_ATTACHMENTS} 个文件，现在有 ${sources.length} 个。更多文件请用 "deskhand import"。`,
    });
  }
  const parts = await Promise.all(
    words.map(async (word) => (word === "-" ? readText(terminal, word) : word)),
  );
  const text = parts.join(words.includes("-") ? "\n\n" : " ");
  const chatId = await chatIdOf(session, options);
  // All are read before any is stored, so that a wrong path leaves nothing behind.
  const files = await Promise.all(sources.map((source) => readBytes(terminal, source, MAX_FILE_MEGABYTES)));
  const attachments: string[] = [];
  for (const [at, bytes] of files.entries()) attachments.push(await attach(session, sources[at]!, bytes));

  const id = randomUUID();
  const posted = desk.post(chatId, { id, text, attachments });
  const view = new TurnView(session, chatId, id);
  session.onInterrupt = async () => {
    // A turn that waits is left to go on once its card is decided.
    if (view.cards.length > 0) return;
    await posted;
    await desk.stop(chatId);
    return STOPPED;
  };
  const ending = await view.follow(await posted);
  await view.showCards(ending);

  const { cards, calls } = view;
  const data = { chat_id: chatId, state: ending.state, text: view.text, calls };
  if (cards[0]) {
    const result = { ...answerFor(session, cards[0]), data };
    return {
      result,
      remark: `${await waitingRemark(session, cards, terminal.canAsk)}\n${result.error!.message}`,
    };
  }
  const [run] = view.unfinishedRuns;
  if (run && !ending.problem) {
    const remark = view.unfinishedRuns.map((one) => one.remark).join("\n");
    return {
      result: { ok: false, data, error: run.error, action: run.card },
      remark,
      exitCode: run.exitCode,
    };
  }
  const error =
    ending.problem ?? (ending.state === "stopped" ? desk.report(new AppError("CONFLICT", STOPPED)) : null);
  return { result: { ok: !error, data, error } };
}
