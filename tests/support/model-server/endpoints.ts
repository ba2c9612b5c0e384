import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { readChatRequest } from "./chat-request";
import { ChatStream } from "./chat-stream";
import { fitContext } from "./context-window";
import { EventStream } from "./event-stream";
import { toModelRequest } from "./prompt";
import { Refusal } from "./refusal";
import { readResponsesRequest, ResponsesMemory } from "./responses-request";
import { ResponsesStream } from "./responses-stream";
import { checkPrompt } from "./rules";
import type { HttpError, ModelRequest, ModelServerOptions, Script, Vendor } from "./types";
import { checkVendorHistory } from "./vendors";

/** Takes each HTTP request through the rules, then the script, then its API's stream. */
export class Endpoints {
  readonly requests: ModelRequest[] = [];
  readonly refusals: string[] = [];
  script: Script = () => ({ text: "OK." });
  private readonly memory = new ResponsesMemory();
  private readonly vendor: Vendor;

  constructor(private readonly options: ModelServerOptions) {
    this.vendor = options.vendor ?? "openai";
  }

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      await this.route(request, response);
    } catch (error) {
      // A client that hung up while still sending broke no rule.
      if (request.readableAborted && !request.complete) return;
      const refusal =
        error instanceof Refusal ? error : new Refusal(`The script threw: ${String(error)}`, { status: 500 });
      this.refusals.push(refusal.message);
      if (response.headersSent) response.destroy();
      else this.sendError(response, refusal.toHttpError(this.vendor));
    }
  }

  private async route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    this.checkKey(request);
    const route = `${request.method} ${request.url?.split("?")[0]}`;
    if (route === "GET /v1/models") return this.listModels(response);
    if (route === "POST /v1/chat/completions") return this.generate("chat", request, response);
    if (route === "POST /v1/responses") return this.generate("responses", request, response);
    throw new Refusal(`Invalid URL (${route})`, { status: 404 });
  }

  private checkKey({ headers }: IncomingMessage): void {
    const { apiKey } = this.options;
    if (!apiKey || headers.authorization === `Bearer ${apiKey}`) return;
    if (this.vendor === "azure" && headers["api-key"] === apiKey) return;
    throw new Refusal("Incorrect API key provided.", { status: 401, code: "invalid_api_key" });
  }

  private listModels(response: ServerResponse): void {
    const ids = this.options.models ?? ["scripted-model"];
    const data = ids.map((id) => ({ id, object: "model", created: 1_700_000_000, owned_by: this.vendor }));
    sendJson(response, 200, { object: "list", data });
  }

  private async generate(
    api: ModelRequest["api"],
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const { options, vendor, memory } = this;
    const closed = new Promise<void>((resolve) => response.once("close", resolve));
    const body = await readBody(request);
    const prompt = api === "chat" ? readChatRequest(body) : readResponsesRequest(body, memory);
    checkPrompt(prompt, options.models);
    if (prompt.api === "chat") checkVendorHistory(vendor, prompt.messages);
    const fitted = fitContext(prompt, vendor, options.contextTokens);

    const modelRequest = toModelRequest(fitted.prompt, body, closed);
    if (options.recordRequests !== false) this.requests.push(modelRequest);
    const reply = await this.script(modelRequest);
    if (reply.httpError) return this.sendError(response, reply.httpError);

    const events = new EventStream(response);
    const stream =
      prompt.api === "chat"
        ? new ChatStream(events, prompt, vendor)
        : new ResponsesStream(events, prompt, memory);
    await stream.write(reply, fitted.tokens);
    await events.close(reply.end);
  }

  private sendError(response: ServerResponse, { status, body, headers }: HttpError): void {
    if (typeof body === "string")
      response.writeHead(status, { "content-type": "text/plain", ...headers }).end(body);
    else sendJson(response, status, this.vendor === "gemini" ? [body].flat() : body, headers);
  }
}

async function readBody(request: IncomingMessage): Promise<ModelRequest["body"]> {
  try {
    return (await json(request)) as ModelRequest["body"];
  } catch {
    throw new Refusal("We could not parse the JSON body of your request.");
  }
}

function sendJson(
  response: ServerResponse,
  status: number,
  body: unknown,
  headers?: HttpError["headers"],
): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}
