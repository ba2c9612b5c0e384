import { randomUUID } from "node:crypto";
import { beforeAll, expect, test } from "vitest";
import type { Matches } from "@/lib/agent/search-all";
import { readTurn } from "../support/client";
import { expectError, type Member, useHarness } from "./harness";

const office = useHarness();
let ada: Member, ben: Member;
beforeAll(async () => {
  [ada, ben] = [await office.join("Ada Lovelace"), await office.join("Ben Okri")];
});

const search = (who: Member, query: string) =>
  who.request<Matches>("GET", `/search?q=${encodeURIComponent(query)}`);
const counts = async (who: Member, query: string) =>
  Object.values((await search(who, query)).data).map((list) => list.length);

test.each([
  ["zeppelin", "ZEPPELIN"],
  ["飞艇预算", "飞艇"],
])("one search finds %s in everything of the user's own", async (word, query) => {
  await ada.say(`Hello ${word}`);
  await ada.tool("create_task", { title: `Order a ${word}` });
  await ada.tool("create_event", { title: `${word} tour`, start: "tomorrow 9am" });
  await ada.approve(
    (await ada.tool("send_message", { to_user: "me", content: `The ${word} is late` })).action,
  );
  await ada.request("PUT", `/files/${word}/photo.png`, "pixels");
  await ada.request("PUT", "/files/notes.md", `We own a ${word}.`);
  expect(await counts(ada, query)).toEqual([1, 1, 1, 1, 1, 1]);
  expect(await counts(ben, query)).toEqual([0, 0, 0, 0, 0, 0]);
});

test("any text can be searched for, but not none", async () => {
  for (const query of ["%", '"', "*", "a", "\0"])
    expect((await search(ada, query)).status, query).toBeLessThan(500);
  expectError(await search(ada, " "), "VALIDATION_ERROR", "q");
});

test("basic mode opens an attached file, sends it with a message, and says that it cannot see an image", async () => {
  await ada.request("PUT", "/files/memo.md", "Bring badges.");
  await ada.request("PUT", "/files/shot.png", "pixels");
  const post = async (text: string, path: string) =>
    JSON.stringify(
      await readTurn(
        await ada.fetch("POST", `/chats/${randomUUID()}/messages`, {
          id: randomUUID(),
          text,
          attachments: [path],
        }),
      ),
    );
  expect(await post("", "memo.md")).toContain("Bring badges.");
  expect(await post("What is this?", "shot.png")).toContain("cannot see images");
  expect(await post("Send a message to Ben: see this", "memo.md")).toContain(
    '{"label":"Attachment","value":"memo.md"',
  );
});
