import { AppError } from "@/lib/platform/errors";
import type { Text } from "@/lib/platform/i18n";
import { shellWord } from "@/lib/platform/shell-word";
import { failure } from "@/lib/tools/results";
import { UsageError } from "../refusals";
import { EXIT, type Outcome, type Terminal } from "../terminal/terminal";
import type { Desk } from "./desk";
import type { DeskOptions } from "./options";
import { serverOf } from "./server";

const SIGNALS = ["SIGINT", "SIGTERM"];

const INTERRUPTED = {
  en: 'Interrupted. What was done stands, a send that has begun is finished, and cards stay open. See "deskhand actions".',
  zh: '已中断。已完成的操作仍然有效，已开始的发送会继续完成，卡片保持待批准状态，可用 "deskhand actions" 查看。',
};

/** What a command works with. */
export interface Session {
  desk: Desk;
  terminal: Terminal;
  /** A command line for the same office and user, to show as a hint. */
  command(words: string): string;
  /** What Ctrl-C does before the command ends, and what it then says. */
  onInterrupt?: () => Promise<Text | void>;
}

type Work = (session: Session) => Promise<Outcome>;

/** `settle` waits for whatever the work has set going. */
async function attend(session: Session, work: Work, settle?: () => Promise<void>): Promise<void> {
  const { desk, terminal } = session;
  const { signals } = terminal.host;
  const done = async () => {
    terminal.finish(
      await work(session).catch((thrown: unknown) => ({
        result: failure(desk.report(thrown)),
        exitCode: thrown instanceof UsageError ? EXIT.usage : undefined,
      })),
    );
    await settle?.();
  };
  // The listeners stay: npm passes on the Ctrl-C that the terminal has already sent, and a second one must not cut a send short.
  const interrupted = new Promise<true>((resolve) => {
    for (const name of SIGNALS) signals?.on(name, () => resolve(true));
  });
  if (!(await Promise.race([done(), interrupted]))) return;
  const farewell = session.onInterrupt?.();
  terminal.interrupt();
  const text = (await farewell?.catch(() => {})) ?? INTERRUPTED;
  terminal.finish({
    result: failure(desk.report(new AppError("CONFLICT", text))),
    exitCode: EXIT.interrupted,
  });
}

/** Opens the data folder or the server, runs a command on it, and prints the outcome. */
export async function withSession(terminal: Terminal, options: DeskOptions, work: Work): Promise<void> {
  const { user, server: address, allowHttp } = options;
  const repeated = [
    user && `--user ${shellWord(user)}`,
    address !== undefined && `--server ${shellWord(address)}`,
    allowHttp && "--allow-http",
  ];
  const command = (words: string) => ["deskhand", words, ...repeated.filter(Boolean)].join(" ");

  const server = serverOf(options, terminal.host.env);
  if (server) {
    const { remoteDesk } = await import("./remote");
    return attend({ desk: remoteDesk(server, terminal), terminal, command }, work);
  }
  const [{ withRuntime }, { localDesk }] = await Promise.all([import("../with-runtime"), import("./local")]);
  await withRuntime(async (runtime) => {
    const found = await runtime.accounts.find(user);
    terminal.locale = found.locale;
    // Nothing here starts recovery or schedules, so the only jobs are those that this command caused.
    const settle = () => runtime.platform.jobs.drain();
    await attend({ desk: localDesk(runtime, found), terminal, command }, work, settle);
  }, terminal.host.env);
}
