import { EventEmitter } from "node:events";
import { PassThrough, Writable } from "node:stream";
import { runCli } from "@/cli/run";
import type { Answer } from "../support/client";

interface Setting {
  /** Standard input. At a terminal, the answers to its questions. */
  input?: string;
  /** Makes it a terminal of this width. */
  columns?: number;
  env?: Record<string, string | undefined>;
}

/** Starts the command in this process, which spares a start. */
function startCli(args: string[], { input, columns, env = {} }: Setting) {
  const printed = { stdout: "", stderr: "" };
  const events = new EventEmitter();
  const isTTY = columns !== undefined;
  const output = (name: keyof typeof printed) => {
    const write = (piece: Buffer, _encoding: string, done: () => void) => {
      // The count of seconds comes and goes with the machine's speed.
      const text = piece.toString();
      if (!(isTTY && name === "stderr" && /^\r\x1b\[K$|\d s$/.test(text))) printed[name] += text;
      events.emit("printed");
      done();
    };
    return Object.assign(new Writable({ write }), { isTTY, columns });
  };
  const stdin = Object.assign(new PassThrough(), { isTTY });
  if (input !== undefined) stdin.end(input);
  const host = { env, stdin, stdout: output("stdout"), stderr: output("stderr"), signals: events };
  return {
    stdin,
    ended: runCli(args, host).then((code) => ({ code, ...printed })),
    interrupt: () => events.emit("SIGINT"),
    async shows(text: string) {
      while (!(printed.stdout + printed.stderr).includes(text))
        await new Promise((resolve) => events.once("printed", resolve));
    },
  };
}

function wordsOf(line: string | string[]) {
  return typeof line === "string" ? line.split(" ").filter(Boolean) : line;
}

/** The command with one environment and some fixed options. A line is split at its spaces. */
export function cliWith(environment: () => Setting["env"], options: () => string[] = () => []) {
  const start = (line: string | string[], setting: Setting = {}) =>
    startCli([...options(), ...wordsOf(line)], {
      ...setting,
      env: { ...environment(), ...setting.env },
    });
  const text = (...given: Parameters<typeof start>) => start(...given).ended;
  /** Parsing the whole output shows that nothing else is printed there. */
  async function json<Data = Record<string, unknown>>(line: string | string[], setting?: Setting) {
    const { code, stdout } = await text(["--output", "json", ...wordsOf(line)], setting);
    return { code, ...(JSON.parse(stdout) as Answer<Data>) };
  }
  return { start, text, json };
}
