import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Endpoints } from "./endpoints";
import type { ModelServer, ModelServerOptions } from "./types";

export * from "./errors";
export type * from "./types";

/** Starts a scripted model on loopback that refuses whatever the real servers refuse. */
export async function startModelServer(options: ModelServerOptions = {}): Promise<ModelServer> {
  const endpoints = new Endpoints(options);
  const server = createServer((request, response) => void endpoints.handle(request, response));
  // Closing an idle connection just as a client reuses it would fail a test at random.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests: endpoints.requests,
    refusals: endpoints.refusals,
    script(reply) {
      endpoints.script = reply;
    },
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
