import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, basename, join } from "node:path";
import type { Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import { AppError } from "@/lib/platform/errors";
import { explain } from "@/lib/platform/failures";
import type { Logger } from "@/lib/platform/log";
import { PACKAGE_ROOT } from "@/lib/platform/package-root";
import { cut } from "@/lib/platform/validate";
import { ranOutOfMemory } from "@/lib/platform/watchdog";
import type { SendOutcome } from "@/lib/tools/define";
import { MOST_ANSWER_BYTES, MOST_REASON_LENGTH, tooMuch, untilAborted } from "../limits";
import { jsonOrText } from "../outside-json";
import { endGroup, HAS_GROUPS } from "../process-group";
import { BEGAN, MOST_HEAP_MB, type Reply, REPLY_FD, type Request } from "./protocol";

const HOST = join(PACKAGE_ROOT, "dist/cli/plugin-host.js");
const INHERITED = ["PATH", "HOME", "LANG", "TZ", "TMPDIR", "SystemRoot"];
const MOST_PRINTED = 4000;

function failed(file: string, reason: string): AppError {
  const said = cut(reason, MOST_REASON_LENGTH);
  const text = { en: `The plug-in ${file} failed: ${said}`, zh: `插件 ${file} 出错：${said}` };
  return new AppError("EXTERNAL_SERVICE_ERROR", text, { refused: true });
}

function outgrew(file: string): AppError {
  return new AppError("LIMIT_EXCEEDED", {
    en: `The plug-in ${file} needed more than ${MOST_HEAP_MB} MB of memory and was stopped.`,
    zh: `插件 ${file} 占用内存超过 ${MOST_HEAP_MB} MB，已中止。`,
  });
}

/**
 * Runs a plug-in in a process of its own, which is then ended with all that it started. Without `call`, it gives
 * the definition. A `failure` means that `run` was never called, or refused. Anything thrown leaves doubt.
 */
export async function runPlugin(
  path: string,
  call: Request["call"],
  signal: AbortSignal,
  log: Logger,
): Promise<SendOutcome<unknown>> {
  const file = basename(path);
  const child = spawn(process.execPath, [`--max-old-space-size=${MOST_HEAP_MB}`, "--no-warnings", HOST], {
    cwd: dirname(path),
    env: {
      ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
      NODE_ENV: "production",
    },
    stdio: ["pipe", "pipe", "pipe", "pipe"],
    detached: HAS_GROUPS,
  });
  const exited = once(child, "exit");
  // What it started may hold the pipe open.
  exited.then(
    () => endGroup(child.pid),
    () => {},
  );
  let [printed, answer] = ["", ""];
  for (const stream of [child.stdout, child.stderr])
    stream.on(
      "data",
      (bytes: Buffer) => (printed += bytes.toString("utf8", 0, Math.max(0, MOST_PRINTED - printed.length))),
    );
  child.stdin
    .on("error", () => {})
    .end(JSON.stringify({ url: pathToFileURL(path).href, call } satisfies Request));

  async function readReply(): Promise<Reply> {
    const replies = (child.stdio[REPLY_FD] as Readable).setEncoding("utf8");
    let bytes = 0;
    for await (const text of replies as AsyncIterable<string>) {
      answer += text;
      if ((bytes += Buffer.byteLength(text)) > MOST_ANSWER_BYTES) throw tooMuch(file);
    }
    const reply = jsonOrText(answer.startsWith(BEGAN) ? answer.slice(1) : answer);
    if (reply && typeof reply === "object") return reply as Reply;
    await exited;
    throw ranOutOfMemory(child) ? outgrew(file) : failed(file, `exit ${child.signalCode ?? child.exitCode}`);
  }

  try {
    const reply = await untilAborted(readReply(), signal);
    if ("error" in reply) throw failed(file, reply.error);
    if (!("refusal" in reply)) return { receipt: reply.value };
    const said = cut(reply.refusal, MOST_REASON_LENGTH);
    return { failure: new AppError("VALIDATION_ERROR", { en: said, zh: said }, { refused: true }) };
  } catch (error) {
    // At a timeout, the mark that it began may still be on its way.
    if (answer.startsWith(BEGAN) || (call && signal.aborted)) throw error;
    return { failure: explain(error) };
  } finally {
    if (child.exitCode === null && child.signalCode === null) endGroup(child.pid);
    if (printed) log.info({ plugin: file, printed }, "A plug-in printed");
  }
}
