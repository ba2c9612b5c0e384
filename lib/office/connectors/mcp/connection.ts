import type { McpServerConfig } from "@/lib/platform/config/connectors";
import { AppError } from "@/lib/platform/errors";
import { explain } from "@/lib/platform/failures";
import type { SendOutcome } from "@/lib/tools/define";
import { untilAborted } from "../limits";
import type { Input } from "../outside-tool";
import type { Definition } from "./definition";
import { noAnswer } from "./problems";
import type { McpResult } from "./result";
import type { Session } from "./session";

interface Shared {
  session: Promise<Session>;
  connected: Promise<Session>;
  users: number;
}

/** Keeps a session with one server. One that has failed takes no new call, and ends once those on it have. */
export class Connection {
  private current: Shared | undefined;
  private readonly open = new Set<Shared>();
  private readonly closing = new Set<Promise<void>>();

  constructor(
    private readonly name: string,
    private readonly config: McpServerConfig,
    private readonly dataDir: string,
  ) {}

  list(signal: AbortSignal): Promise<Definition[]> {
    return this.withListing(signal, async (_session, listed) => listed);
  }

  /** Calls the tool that `vet` picks from what the server lists now. `vet` throws to refuse. */
  async call(
    vet: (listed: Definition[]) => Promise<Definition>,
    input: Input,
    signal: AbortSignal,
  ): Promise<SendOutcome<McpResult>> {
    let hasBegun = false;
    const attempt = () =>
      this.withListing(signal, async (session, listed, retire) => {
        const definition = await vet(listed);
        hasBegun = true;
        const outcome = await session.call(definition, input, signal).catch((doubt: unknown) => {
          // A server that reports an error is alive, and may hold state that the next call needs.
          if (!explain(doubt).refused) retire();
          throw doubt;
        });
        if (outcome !== "forgotten") return outcome;
        hasBegun = false;
        retire();
      });
    try {
      return (await attempt()) ?? (await attempt()) ?? { failure: noAnswer(this.name, "HTTP 400/404") };
    } catch (error) {
      if (hasBegun) throw error;
      return { failure: explain(error) };
    }
  }

  /** Lets the calls that are under way finish. */
  retire(shared: Shared | undefined = this.current): void {
    if (this.current === shared) this.current = undefined;
    if (shared?.users === 0) this.end(shared);
  }

  async close(): Promise<void> {
    for (const shared of this.open) this.end(shared);
    await Promise.all(this.closing);
  }

  /** The listing shows that the session lives, before anything is sent that must not be sent twice. */
  private async withListing<T>(
    signal: AbortSignal,
    work: (session: Session, listed: Definition[], retire: () => void) => Promise<T>,
  ): Promise<T> {
    const isReused = Boolean(this.current);
    const shared = (this.current ??= this.start());
    let listed: Definition[] | undefined;
    shared.users++;
    try {
      const session = await untilAborted(shared.connected, signal);
      listed = await untilAborted(session.list(signal), signal);
      return await work(session, listed, () => this.retire(shared));
    } catch (error) {
      if (listed) throw error;
      this.retire(shared);
      if (!isReused || signal.aborted || !(error instanceof AppError)) throw error;
    } finally {
      shared.users--;
      if (this.current !== shared) this.retire(shared);
    }
    return this.withListing(signal, work);
  }

  private start(): Shared {
    const session = import("./session").then(
      ({ Session }) => new Session(this.name, this.config, this.dataDir),
    );
    const connected = session.then((made) => made.connect().then(() => made));
    const shared = { session, connected, users: 0 };
    this.open.add(shared);
    return shared;
  }

  private end(shared: Shared): void {
    if (!this.open.delete(shared)) return;
    const closed: Promise<void> = shared.session
      .then((session) => session.close())
      .catch(() => {})
      .finally(() => this.closing.delete(closed));
    this.closing.add(closed);
  }
}
