import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { Readable } from "node:stream";
import { mergeDeltas } from "./merge-deltas";

/** A stream that breaks ends like one that was cut short, so that the text before the break is not thrown away. */
function mergedEvents(response: IncomingMessage): ReadableStream<Uint8Array> {
  let isOpen = true;
  return new ReadableStream({
    start(controller) {
      const merger = mergeDeltas((events) => isOpen && controller.enqueue(Buffer.from(events)));
      response.setEncoding("utf8").on("data", merger.feed);
      response.on("close", () => {
        merger.flush();
        if (isOpen) controller.close();
      });
    },
    cancel() {
      isOpen = false;
      response.destroy();
    },
  });
}

async function post(url: URL, init: RequestInit): Promise<IncomingMessage> {
  const request = (url.protocol === "https:" ? https : http).request(url, {
    method: init.method,
    headers: init.headers as Record<string, string>,
    signal: init.signal ?? undefined,
  });
  // An error after the answer has begun also closes the response, which is where it is handled.
  request.on("error", () => {}).end(init.body as string);
  try {
    return ((await once(request, "response")) as [IncomingMessage])[0];
  } catch (error) {
    // llama.cpp closes a kept connection just after a stream ends, when the next step may already be using it.
    const wasClosed = /ECONNRESET|EPIPE/.test((error as NodeJS.ErrnoException).code ?? "");
    if (request.reusedSocket && wasClosed) return post(url, init);
    throw error;
  }
}

/**
 * The SDK's `fetch`. Node's own would put a web stream under every token, give up on a slow model after five
 * minutes, and follow a redirect, carrying the key and the chat to an address that nobody chose.
 */
export const fetchModel: typeof fetch = async (address, init = {}) => {
  const response = await post(new URL(address as string), init);
  const headers = Object.entries(response.headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ]);
  const isEvents = response.statusCode === 200 && response.headers["content-type"]?.includes("event-stream");
  const body = isEvents ? mergedEvents(response) : (Readable.toWeb(response) as ReadableStream);
  return new Response(body, { status: response.statusCode, headers });
};
