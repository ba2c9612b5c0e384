// One connection to one server. The library is heavy, so this file is loaded on first use.
import {
  type CallToolResult,
  Client,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  type Transport,
} from "@modelcontextprotocol/client";
import type { McpServerConfig } from "@/lib/platform/config/connectors";
import { AppError, isAppError } from "@/lib/platform/errors";
import { cut, storable } from "@/lib/platform/validate";
import type { SendOutcome } from "@/lib/tools/define";
import { VERSION } from "@/lib/platform/version";
import { networkCodeOf } from "../http";
import { MOST_ANSWER_BYTES, MOST_REASON_LENGTH, tooMuch } from "../limits";
import { jsonOrText } from "../outside-json";
import type { Input } from "../outside-tool";
import type { Redact } from "../redact";
import { type Definition, definitionOf } from "./definition";
import * as problems from "./problems";
import { type McpResult, renderResult, resultOf } from "./result";
import { redactorFor } from "./secrets";
import { ANSWER_LOST, transportFor } from "./transports";

/** `npx` may have to download the server first. */
const CONNECT_MS = 60_000;
/** An older server on stdio may ignore the question which revision it speaks. */
const STDIO_PROBE_MS = 5000;
/** The tool's own timeout, at most an hour, is what ends a call. */
const REQUEST_MS = 3600_000;
const MOST_LIST_PAGES = 20;
const GOODBYE_MS = 1000;

const { ParseError, InvalidRequest, MethodNotFound, InvalidParams } = ProtocolErrorCode;
const NOT_RUN: number[] = [ParseError, InvalidRequest, MethodNotFound, InvalidParams];
/** The official server libraries report these as the tool's own error, though the tool was never called. */
const NEVER_CALLED = /^(MCP error -3260[12]: )?(Input validation error:|Tool \S+ requires task augmentation)/;
const NEEDS_A_PERSON: number[] = [
  ProtocolErrorCode.UrlElicitationRequired,
  ProtocolErrorCode.MissingRequiredClientCapability,
];

export class Session {
  // It declares no capability, so a server cannot ask our user, or our model, anything.
  private readonly client: Client;
  private readonly transport: Transport;
  private readonly redact: Redact;
  private printed = "";
  private isFlooded = false;
  hasEnded = false;

  constructor(
    private readonly name: string,
    config: McpServerConfig,
    dataDir: string,
  ) {
    this.redact = redactorFor(config);
    this.transport = transportFor(name, config, dataDir, (text) => {
      this.printed = (this.printed + text).slice(-20_000);
    });
    this.client = new Client(
      { name: "deskhand", version: VERSION },
      {
        versionNegotiation: { mode: "auto", probe: { timeoutMs: config.url ? CONNECT_MS : STDIO_PROBE_MS } },
        inputRequired: { autoFulfill: false },
        listMaxPages: MOST_LIST_PAGES,
      },
    );
    this.client.onclose = () => (this.hasEnded = true);
    this.client.onerror = ({ cause, message }) => {
      this.isFlooded ||= isAppError(cause) || message.startsWith("ReadBuffer exceeded");
    };
  }

  async connect(): Promise<void> {
    await this.client.connect(this.transport, { timeout: CONNECT_MS }).catch((error: unknown) => {
      throw this.explain(error);
    });
  }

  async list(signal: AbortSignal): Promise<Definition[]> {
    const { tools } = await this.client
      .listTools(undefined, { signal, timeout: REQUEST_MS, cacheMode: "bypass" })
      .catch((error: unknown) => {
        throw this.explain(error);
      });
    const json = JSON.stringify([...new Map(tools.map((tool) => [tool.name, definitionOf(tool)])).values()]);
    if (json.length > MOST_ANSWER_BYTES) throw tooMuch(this.name);
    const definitions = jsonOrText(json, (text) => this.clean(text));
    return Array.isArray(definitions) ? (definitions as Definition[]) : [];
  }

  /** "forgotten" means that the server no longer knows this session, and so ran nothing. A throw leaves doubt. */
  async call(
    { name, inputSchema }: Definition,
    input: Input,
    signal: AbortSignal,
  ): Promise<SendOutcome<McpResult> | "forgotten"> {
    let answer: CallToolResult;
    try {
      // Given the definition, the library never sends a call again. Without its output schema, it refuses no answer.
      const options = { signal, timeout: REQUEST_MS, toolDefinition: { name, inputSchema } };
      answer = await this.client.callTool({ name, arguments: input }, options);
    } catch (error) {
      signal.throwIfAborted();
      const status = error instanceof SdkHttpError ? error.status : 0;
      if (this.transport.sessionId && [400, 404].includes(status)) return "forgotten";
      if (needsAPerson(error)) return { failure: problems.asksForMore(this.name) };
      const isRefused =
        error instanceof ProtocolError ? NOT_RUN.includes(error.code) : status >= 400 && status < 500;
      if (isRefused) return { failure: this.reported(wordsOf(error)) };
      const isAnswer = error instanceof ProtocolError && error.code !== ANSWER_LOST;
      throw isAnswer ? this.reported(error.message) : this.explain(error);
    }
    const receipt = resultOf(answer, (text) => this.clean(text));
    if (!answer.isError) return { receipt };
    const failure = this.reported(renderResult(receipt));
    if (NEVER_CALLED.test(receipt.text)) return { failure };
    // Nothing says how far the tool had got.
    throw failure;
  }

  async close(): Promise<void> {
    const { transport } = this;
    // An older server keeps a session until it is told to let go.
    if ("terminateSession" in transport) {
      const told = (transport.terminateSession as () => Promise<void>)().catch(() => {});
      await Promise.race([told, new Promise((resolve) => setTimeout(resolve, GOODBYE_MS).unref())]);
    }
    await transport.close();
  }

  private clean(text: string): string {
    return storable(this.redact(text));
  }

  private reason(text: string): string {
    return cut(this.clean(text), MOST_REASON_LENGTH);
  }

  private reported(text: string): AppError {
    return problems.refused(this.name, this.reason(text));
  }

  /** The error itself goes no further, since it may quote a secret. */
  private explain(error: unknown): AppError {
    if (isAppError(error)) return error;
    if (this.isFlooded) return tooMuch(this.name);
    if (error instanceof SdkHttpError && [401, 403].includes(error.status)) return problems.denied(this.name);
    const lastWords = this.hasEnded
      ? this.clean(this.printed)
          .trim()
          .slice(-MOST_REASON_LENGTH / 2)
      : "";
    const code = networkCodeOf((error as Error | undefined)?.cause);
    return problems.noAnswer(
      this.name,
      this.reason([code ?? wordsOf(error), lastWords].filter(Boolean).join(": ")),
    );
  }
}

/** A wrong address or a proxy answers with a web page, whose status says more than its markup. */
function wordsOf(error: unknown): string {
  const said = error instanceof Error ? error.message : String(error);
  if (!(error instanceof SdkHttpError)) return said;
  return /<(!doctype|html)/i.test(said) ? `HTTP ${error.status}` : `HTTP ${error.status}. ${said}`;
}

function needsAPerson(error: unknown): boolean {
  if (error instanceof ProtocolError) return NEEDS_A_PERSON.includes(error.code);
  return error instanceof SdkError && error.code === SdkErrorCode.UnsupportedResultType;
}
