// A chat turn in Deskhand against the same turn in a bare relay, on one mock model.
import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { build } from "esbuild";
import { startModelServer } from "../tests/support/model-server";
import { Office } from "../tests/support/office";
import { cpuMs, memoryMb, percentile, printTable } from "./measure";

const TOKENS = Array.from({ length: 200 }, (_, index) => `word${index} `);
const TOKEN_GAP_MS = 20;
const RELAY = "dist/bench/relay.js";

interface Contender {
  pid: number;
  post(chatId: string): Promise<Response>;
}

async function* paced(): AsyncGenerator<string> {
  for (const token of TOKENS) {
    yield token;
    await pause(TOKEN_GAP_MS);
  }
}

/** Reads a whole reply, and gives the time until its first text. */
async function turn({ post }: Contender, chatId: string = randomUUID()): Promise<number> {
  const started = performance.now();
  let firstText: number | undefined;
  let body = "";
  for await (const bytes of (await post(chatId)).body!) {
    body += Buffer.from(bytes).toString();
    if (firstText === undefined && body.includes('"text-delta"')) firstText = performance.now() - started;
  }
  if (!body.includes("word199")) throw new Error(`The reply is not whole: ${body.slice(-500)}`);
  return firstText!;
}

async function inTurn(count: number, work: () => Promise<number>): Promise<number[]> {
  const results: number[] = [];
  while (results.length < count) results.push(await work());
  return results;
}

async function measure(
  contender: Contender,
  setPaced: (isPaced: boolean) => void,
): Promise<Record<string, number>> {
  const { pid } = contender;
  const idle = memoryMb(pid);
  setPaced(false);
  await inTurn(200, () => turn(contender));
  let before = cpuMs(pid);
  const fresh = await inTurn(200, () => turn(contender));
  const cpuPerTurn = (cpuMs(pid) - before) / fresh.length;
  const longChat = randomUUID();
  const deep = (await inTurn(130, () => turn(contender, longChat))).slice(100);

  setPaced(true);
  before = cpuMs(pid);
  await Promise.all(Array.from({ length: 20 }, () => turn(contender)));
  const cpuPerToken = ((cpuMs(pid) - before) * 1000) / (20 * TOKENS.length);
  // Started over the length of one reply, so that by the end all are streaming.
  const crowd = await Promise.all(
    Array.from({ length: 100 }, (_, index) => pause(index * 40).then(() => turn(contender))),
  );

  return {
    "First text, new chat (ms)": percentile(fresh, 0.5),
    "First text, 200 messages in (ms)": percentile(deep, 0.5),
    "Server CPU for a turn (ms)": cpuPerTurn,
    "Server CPU for a paced token (µs)": cpuPerToken,
    "Slowest 5% of first texts, 100 streaming (ms)": percentile(crowd, 0.95),
    "Memory at start (MB)": idle,
    "Memory after that load (MB)": memoryMb(pid),
  };
}

export async function benchTurns(): Promise<void> {
  const model = await startModelServer({ recordRequests: false });
  const setPaced = (isPaced: boolean) => model.script(() => ({ text: isPaced ? paced() : TOKENS }));
  await build({ entryPoints: ["bench/relay.ts"], outfile: RELAY, format: "esm" });
  const relay = fork(RELAY, [model.url], { execArgv: [] });
  const office = new Office({ OPENAI_BASE_URL: model.url, DESKHAND_MODEL_CONTEXT_TOKENS: "128000" });
  try {
    const [port] = await once(relay, "message");
    const post = () => fetch(`http://127.0.0.1:${port}`, { method: "POST", body: '{"text":"Hello"}' });
    const baseline = await measure({ pid: relay.pid!, post }, setPaced);

    const client = await (await office.start()).addUser("Ada Park");
    const ours = await measure({ pid: office.pid, post: (chatId) => client.post(chatId, "Hello") }, setPaced);
    printTable(
      ["A reply of 200 tokens", "Bare relay", "Deskhand", "Ratio"],
      Object.entries(ours).map(([name, value]) => [
        name,
        baseline[name]!,
        value,
        `${(value / baseline[name]!).toFixed(2)}×`,
      ]),
    );
  } finally {
    relay.kill();
    await office.close();
    await model.close();
  }
}
