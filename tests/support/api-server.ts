// Somebody's JSON API. A test says how it answers.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";

export interface Received {
  method: string;
  url: string;
  headers: IncomingHttpHeaders;
  body: string;
}
export type Behaviour = (response: ServerResponse, request: Received) => unknown;

export function answerJson(response: ServerResponse, value: unknown, status = 200) {
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(value));
}

/** Writes for as long as the other side reads. */
export function flood(response: ServerResponse) {
  const chunk = "x".repeat(65_536);
  new Readable({
    read() {
      this.push(chunk);
    },
  }).pipe(response);
}

export function drip(response: ServerResponse) {
  const timer = setInterval(() => response.write(" "), 10);
  response.on("close", () => clearInterval(timer));
}

export async function startApiServer() {
  const usual: Behaviour = (response) => answerJson(response, { ok: true });
  const state = { behaviour: usual, received: [] as Received[] };
  const server = createServer(async (request, response) => {
    const { method = "", url = "", headers } = request;
    const received = { method, url, headers, body: await text(request) };
    state.received.push(received);
    state.behaviour(response, received);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    received: state.received,
    /** Also forgets what it has received. */
    behave(behaviour = usual) {
      state.behaviour = behaviour;
      state.received.length = 0;
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
export type ApiServer = Awaited<ReturnType<typeof startApiServer>>;
