import type { EventEmitter } from "node:events";
import type { Interface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import type { ErrorBody } from "@/lib/platform/errors";
import { type Locale, type Text, toLocale } from "@/lib/platform/i18n";
import type { Action } from "@/lib/tools/results";
import { plain, plainJson, plainLine } from "./plain";

export const EXIT = { done: 0, failed: 1, usage: 2, waiting: 3, interrupted: 130 } as const;

const SLOW_AT_TERMINAL_MS = 500;
const SLOW_IN_LOG_MS = 3000;
const ERASE_LINE = "\r\x1b[K";

type Output = Writable & { isTTY?: boolean; columns?: number };

/** What a command has of the outside world. `process` gives all of it. */
export interface Host {
  env: Record<string, string | undefined>;
  stdin?: Readable & { isTTY?: boolean };
  stdout: Output;
  stderr: Output;
  /** Emits SIGINT and SIGTERM. */
  signals?: EventEmitter;
}

/** The result object. A command that can fail in part has data beside its error. */
export interface Answer {
  ok: boolean;
  data: unknown;
  error: ErrorBody | null;
  action?: Action;
}

export interface Outcome {
  result: Answer;
  /** The result for people. */
  text?: string;
  /** For standard error, in place of the error's own message. */
  remark?: string;
  exitCode?: number;
  /** The text is a file's content, which a pipe gets unchanged. */
  isFile?: true;
}

/** Results go to standard output. Progress, questions and errors go to standard error. */
export class Terminal {
  /** The shell's language, until the user is known. */
  locale: Locale;
  wantsJson = false;
  exitCode: number | undefined;
  private isMidLine = false;
  private showsTimer = false;
  private isInterrupted = false;
  private answers: { reader: Interface; lines: AsyncIterator<string> } | undefined;

  constructor(readonly host: Host) {
    const { LC_ALL, LC_MESSAGES, LANG } = host.env;
    this.locale = toLocale(LC_ALL || LC_MESSAGES || LANG);
  }

  /** Undefined in a pipe, where nothing is cut or padded. */
  get width(): number | undefined {
    const { isTTY, columns } = this.host.stdout;
    return isTTY ? columns || 80 : undefined;
  }

  /** A person is there to answer. A script that asks for JSON is never asked. */
  get canAsk(): boolean {
    return Boolean(this.host.stdin?.isTTY && this.host.stderr.isTTY) && !this.wantsJson;
  }

  t(text: Text): string {
    return text[this.locale];
  }

  /** A piece of the result for people, as it comes. */
  stream(text: string): void {
    if (this.wantsJson || !text) return;
    this.write(this.host.stdout, plain(text));
    this.isMidLine = !text.endsWith("\n");
  }

  print(text: string): void {
    this.endLine();
    if (text) this.stream(`${text}\n`);
  }

  endLine(): void {
    if (this.isMidLine) this.stream("\n");
  }

  note(text: string): void {
    this.endLine();
    if (text) this.write(this.host.stderr, `${plain(text)}\n`);
  }

  /** Says what is going on if it takes a while: with a running count of seconds at a terminal, and once in a log. */
  async during<T>(about: string | (() => string), work: Promise<T>): Promise<T> {
    const { stderr } = this.host;
    const started = performance.now();
    const label = () => plainLine(typeof about === "string" ? about : about());
    const tick = () => {
      if (this.isMidLine) return;
      const seconds = Math.round((performance.now() - started) / 1000);
      // A line that wrapped could not be erased, and a character may be two cells wide.
      const shown = label().slice(0, Math.max(0, ((stderr.columns || 80) - 10) / 2));
      this.write(stderr, `${shown} ${seconds} s`);
      this.showsTimer = true;
    };
    const timer =
      stderr.isTTY && this.host.env.TERM !== "dumb"
        ? setInterval(tick, SLOW_AT_TERMINAL_MS)
        : setTimeout(() => this.isMidLine || this.note(label()), SLOW_IN_LOG_MS);
    try {
      return await work;
    } finally {
      clearTimeout(timer);
      this.eraseTimer();
    }
  }

  /** One line of input, or null at its end. */
  async question(prompt: string): Promise<string | null> {
    if (!this.answers) {
      const { createInterface } = await import("node:readline");
      // The terminal itself edits the line, so Ctrl-C stays a signal.
      const reader = createInterface({ input: this.host.stdin!, terminal: false });
      this.answers = { reader, lines: reader[Symbol.asyncIterator]() };
    }
    this.write(this.host.stderr, prompt);
    const { value, done } = await this.answers.lines.next();
    if (done) this.write(this.host.stderr, "\n");
    return done ? null : value.trim();
  }

  /** From here on only the interruption is an outcome, whatever the command goes on to make of it. */
  interrupt(): void {
    this.isInterrupted = true;
    if (!this.host.stderr.isTTY) return;
    // Past the "^C" that the terminal has echoed.
    this.write(this.host.stderr, "\n");
    this.isMidLine &&= !this.host.stdout.isTTY;
  }

  /** The first call counts, and nothing is printed after it. */
  finish({ result, text = "", remark, exitCode, isFile }: Outcome): void {
    if (this.exitCode !== undefined || (this.isInterrupted && exitCode !== EXIT.interrupted)) return;
    const { error } = result;
    if (this.wantsJson) this.write(this.host.stdout, `${plainJson(result)}\n`);
    else if (isFile && !this.width) this.write(this.host.stdout, text);
    else {
      this.print(text);
      this.note(remark ?? error?.message ?? "");
    }
    this.answers?.reader.close();
    const ofError = error?.code === "APPROVAL_REQUIRED" ? EXIT.waiting : EXIT.failed;
    this.exitCode = exitCode ?? (error ? ofError : EXIT.done);
  }

  private write(output: Output, text: string): void {
    if (this.exitCode !== undefined) return;
    this.eraseTimer();
    output.write(text);
  }

  private eraseTimer(): void {
    if (this.showsTimer) this.host.stderr.write(ERASE_LINE);
    this.showsTimer = false;
  }
}
