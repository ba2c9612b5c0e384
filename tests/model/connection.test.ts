import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { fetchModel } from "@/lib/models/fetch-model";
import { mergeDeltas } from "@/lib/models/merge-deltas";

it("asks again when the server has closed a kept connection", async () => {
  const used = new Set<Socket>();
  let hangUps = 0;
  const server = createServer(({ socket }, response) => {
    if (used.has(socket)) {
      hangUps++;
      socket.destroy();
    } else {
      used.add(socket);
      response.end("answer");
    }
  });
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  for (let request = 0; request < 6; request++) {
    expect(await (await fetchModel(url, { method: "POST", body: "{}" })).text()).toBe("answer");
  }
  expect(hangUps).toBeGreaterThan(0);
});

it("joins text without losing, reordering or changing anything, wherever the bytes are split", () => {
  const text = fc.string({ unit: "grapheme", minLength: 1 });
  const delta = fc.oneof(
    text.map((content) => ({ content })),
    text.map((reasoning_content) => ({ reasoning_content })),
    text.map((content) => ({ content, tool_calls: [{ index: 0 }] })),
  );
  /** One entry for each character, and one for each event that holds more than text. */
  const flatten = (deltas: Record<string, unknown>[]) =>
    deltas.flatMap((item) =>
      item.tool_calls
        ? [JSON.stringify(item)]
        : Object.entries(item).flatMap(([field, value]) =>
            [...(value as string)].map((character) => field + character),
          ),
    );

  fc.assert(
    fc.property(fc.array(delta, { maxLength: 30 }), fc.integer({ min: 1, max: 200 }), (deltas, size) => {
      const stream = deltas
        .map((item) => `data: ${JSON.stringify({ choices: [{ delta: item }] })}\n\n`)
        .join("");
      const events: string[] = [];
      const merger = mergeDeltas((event) => events.push(event));
      for (let start = 0; start < stream.length; start += size)
        merger.feed(stream.slice(start, start + size));
      merger.flush();
      expect(
        flatten(events.map((event) => JSON.parse(event.slice("data: ".length)).choices[0].delta)),
      ).toEqual(flatten(deltas));
    }),
    { seed: 1 },
  );
});
