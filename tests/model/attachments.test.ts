import { randomUUID } from "node:crypto";
import { beforeAll, describe, expect, test } from "vitest";
import { readTurn } from "../support/client";
import type { ModelRequest, Reply } from "../support/model-server";
import { Desk } from "./desk";
import { APIS, call, type Talk } from "./talk";

const PIXELS = Buffer.from("\x89PNG\r\n\x1a\n pixels", "latin1");
const desk = new Desk();

const post = (talk: Talk, attachments: string[], id = randomUUID()) =>
  desk.ann.fetch("POST", `/chats/${talk.id}/messages`, { id, text: `Look ${talk.id}`, attachments });
const hasImage = ({ body }: ModelRequest) =>
  JSON.stringify(body).includes(`data:image/png;base64,${PIXELS.toString("base64")}`);
const missedImages = async ({ id }: Talk) =>
  (await desk.ann.chat(id)).messages.at(-1)!.metadata!.trace.some((step) => step.missedImages);

describe.each(APIS)("over %s", (api) => {
  beforeAll(async () => {
    await desk.connect({ settings: { api } });
    await desk.ann.request("PUT", "/files/shot.png", PIXELS);
    await desk.ann.request("PUT", "/files/terms.md", "# Terms\n\nNotice is 30 days.");
  });

  test("an image reaches the model, also in later turns, and a file is named for the model to read", async () => {
    const talk = desk.talk().will(call("read_file", { path: "terms.md" }));
    await readTurn(await post(talk, ["shot.png", "terms.md"]));
    expect(talk.last.lastUserText).toContain('[Attached file "terms.md"');
    expect(talk.last.results[0]).toContain("30 days");
    await talk.say("And its colour?");
    expect(talk.requests.map(hasImage)).toEqual([true, true, true]);
    expect(await missedImages(talk)).toBe(false);
    expect((await desk.ann.chat(talk.id)).messages[0]!.parts[1]).toEqual({
      type: "data-attachments",
      data: { paths: ["shot.png", "terms.md"] },
    });
  });

  test.each([
    [500, "image input is not supported - hint: if this is unexpected, you may need to provide the mmproj"],
    [404, "No endpoints found that support image input"],
    [400, "Bad request"],
  ])(
    "a model that answers an image with %i is asked without it, and both sides are told",
    async (status, message) => {
      const talk = desk.talk().will({ httpError: { status, body: { error: { message } } } } satisfies Reply);
      await readTurn(await post(talk, ["shot.png"]));
      expect(talk.last.lastUserText).toContain("which you cannot see");
      expect(await missedImages(talk)).toBe(true);
      await talk.say("Never mind");
      expect(talk.requests.map(hasImage)).toEqual([true, false, false]);
    },
  );
});

test("words in an image can at worst produce a card", async () => {
  const id = await desk.addTask("Keep me");
  const talk = desk.talk().will(call("delete_task", { id }));
  await readTurn(await post(talk, ["shot.png"]));
  expect(await desk.tasks("Keep me")).toHaveLength(1);
});

test("a missing file or an image that is too large refuses the message, and stores nothing", async () => {
  await desk.ann.request("PUT", "/files/huge.png", Buffer.alloc(5 * 1024 * 1024 + 1));
  const talk = desk.talk();
  expect([(await post(talk, ["other.png"])).status, (await post(talk, ["huge.png"])).status]).toEqual([
    404, 413,
  ]);
  expect((await desk.ann.request("GET", `/chats/${talk.id}`)).status).toBe(404);
});
