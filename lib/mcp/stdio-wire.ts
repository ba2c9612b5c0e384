import { type Readable, Transform, type Writable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { isJSONRPCRequest, type JSONRPCMessage, type RequestId } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";

/** The request that this message calls off, if any. */
export function cancelledBy(message: JSONRPCMessage): RequestId | undefined {
  const isCancel = "method" in message && message.method === "notifications/cancelled";
  return isCancel ? (message.params?.requestId as RequestId) : undefined;
}

/**
 * Answers what was asked before the input ended. The SDK's own transport closes at once, so a script that pipes in
 * its requests would get its writes done and no answers.
 */
export class StdioWire extends StdioServerTransport {
  readonly closed: Promise<void>;
  private readonly input: Transform;
  private readonly unanswered = new Set<RequestId | undefined>();
  private onAnswered: (() => void) | undefined;

  constructor(stdin: Readable, stdout: Writable) {
    const input = new Transform({
      transform: (piece, _encoding, done) => done(null, piece),
      flush: (done) => void this.finish().then(() => done()),
    });
    super(input, stdout);
    this.input = stdin.on("error", () => input.end()).pipe(input);
    this.closed = new Promise((resolve) => input.on("close", resolve));
  }

  override start(): Promise<void> {
    const deliver = this.onmessage;
    this.onmessage = (message) => {
      // A subscription lasts for as long as the client stays.
      if (isJSONRPCRequest(message) && message.method !== "subscriptions/listen")
        this.unanswered.add(message.id);
      else this.settle(cancelledBy(message));
      deliver?.(message);
    };
    return super.start();
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    await super.send(message);
    if (!("method" in message)) this.settle(message.id);
  }

  override close(): Promise<void> {
    this.input.destroy();
    return super.close();
  }

  private settle(id: RequestId | undefined): void {
    this.unanswered.delete(id);
    if (this.unanswered.size === 0) this.onAnswered?.();
  }

  private async finish(): Promise<void> {
    // The last line may lack its end.
    this.input.push("\n");
    await setImmediate();
    if (this.unanswered.size > 0) await new Promise<void>((resolve) => (this.onAnswered = resolve));
  }
}
