// The program in which a plug-in runs: one process for one call.
import { Socket } from "node:net";
import { json } from "node:stream/consumers";
import { startWatchdog } from "@/lib/platform/watchdog";
import type { Plugin } from "@/plugin";
import { groupOf } from "../process-group";
import { BEGAN, MOST_RESIDENT_MB, type Reply, REPLY_FD, type Request } from "./protocol";

const replies = new Socket({ fd: REPLY_FD });
const refusals = new WeakSet<object>();

function refuse(message: string): never {
  const refusal = new Error(message);
  refusals.add(refusal);
  throw refusal;
}

function describe(thrown: unknown): Reply {
  return refusals.has(thrown as Error) ? { refusal: (thrown as Error).message } : { error: String(thrown) };
}

async function perform({ url, call }: Request): Promise<Reply> {
  const { default: plugin } = (await import(url)) as { default?: Plugin };
  if (typeof plugin?.run !== "function")
    return { error: "export default { name, description, run() {…} } is missing" };
  if (!call) return { value: plugin };
  await new Promise((resolve) => replies.write(BEGAN, resolve));
  return { value: await plugin.run(call.input, { user: call.user, now: new Date(call.now), refuse }) };
}

/** The first reply counts. Deskhand ends this process once it has it. */
function send(text: string): void {
  if (!replies.writableEnded) replies.end(text);
}

const fail = (thrown: unknown) => send(JSON.stringify(describe(thrown)));

startWatchdog(MOST_RESIDENT_MB, groupOf(process.pid));
process.on("uncaughtException", fail);
// Reading keeps the process alive, so that a promise which never settles is a timeout like any other.
replies.resume();
json(process.stdin)
  .then((request) => perform(request as Request))
  .then((reply) => send(JSON.stringify(reply)))
  .catch(fail);
