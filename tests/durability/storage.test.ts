import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { readTurn } from "../support/client";
import { CAN_FILL_DISK, limitFileSize, lockDatabase } from "./faults";
import { deferred, errand, LAST_WORDS, openStage, query, type Stage } from "./stage";

let stage: Stage;
beforeAll(async () => void (stage = await openStage()));
afterAll(() => stage.close());

function fillDisk(bytes = 1) {
  const free = async () => limitFileSize(stage.office.pid, "unlimited");
  onTestFinished(free);
  limitFileSize(stage.office.pid, bytes);
  return free;
}

const committed = (mark: string) =>
  query(stage.database, `SELECT title FROM Task WHERE title LIKE '${mark} %' ORDER BY rowid`);

const FAULTS = [
  {
    name: "locked",
    can: true,
    says: /database locked, so nothing was saved/,
    begin: () => lockDatabase(stage.database),
  },
  {
    name: "full",
    can: CAN_FILL_DISK,
    says: /disk is full.*nothing was saved/,
    begin: () => Promise.resolve(fillDisk()),
  },
];

describe.each(FAULTS)("storage that is $name", ({ name, can, says, begin }) => {
  test.runIf(can)(
    "refuses writes in plain words, serves reads, and takes the same writes afterwards",
    async () => {
      const { alice } = stage;
      const mark = `mark-${name}`;
      const { chatId, actions } = await alice.say(`${mark}-turn.`);
      const card = actions[1]!;
      const newChat = randomUUID();
      const createTask = () => alice.tool("create_task", { title: `${mark} task` }, mark);

      const end = await begin();
      const refusals = await Promise.all([
        createTask(),
        alice.approve(card),
        alice.request("POST", `/chats/${newChat}/messages`, { id: randomUUID(), text: "Hello" }),
        alice.request("PUT", `/files/${mark}.txt`, "Some text"),
      ]);
      for (const { status, error } of refusals) {
        expect({ status, retryable: error.retryable }).toEqual({ status: 500, retryable: true });
        expect(error.message).toMatch(says);
      }
      expect((await alice.action(card.id)).state).toBe("pending");
      await end();

      expect(committed(mark)).toEqual([]);
      expect((await alice.request("GET", `/chats/${newChat}`)).status).toBe(404);
      expect(stage.mails(`${mark}-turn`)).toEqual([]);

      const { ok, error } = await createTask();
      expect({ ok, error }).toEqual({ ok: true, error: null });
      expect(committed(mark)).toEqual([`${mark} task`]);
      await alice.approve(card);
      expect((await alice.follow(chatId)).text).toBe(LAST_WORDS);
      expect(stage.mails(`${mark}-turn`)).toHaveLength(1);
    },
  );

  test.runIf(can)("keeps the outcome of a send until it can be recorded", async () => {
    const { alice, smtp } = stage;
    const mark = `mark-${name}-send`;
    const confirmation = deferred();
    smtp.behave({ holdAfterDot: confirmation.promise });
    const { action } = await alice.tool("send_message", {
      to_user: "guest@example.org",
      content: `${mark} text`,
    });
    const arrival = smtp.waitFor(smtp.received.length + 1);
    await alice.approve(action);
    await arrival;

    const end = await begin();
    confirmation.resolve();
    // A write that has been refused shows that the fault lasted a while.
    expect((await alice.tool("send_message", { to_user: "me", content: "Hello" })).error.message).toMatch(
      says,
    );
    expect((await alice.action(action.id)).state).toBe("running");
    await end();

    expect((await alice.ended(action.id)).state).toBe("succeeded");
    expect(stage.mails(mark)).toHaveLength(1);
  });
});

test("a running turn waits out a lock that other callers are told of", async () => {
  const { alice, model } = stage;
  const locked = deferred();
  model.script((request) => locked.promise.then(() => errand(request)));
  const response = await alice.post(randomUUID(), "mark-patient.");

  const unlock = await lockDatabase(stage.database);
  locked.resolve();
  // The second refusal began after the turn's own write did.
  for (const content of ["One", "Two"])
    expect((await alice.tool("send_message", { to_user: "me", content })).status).toBe(500);
  await unlock();

  expect((await readTurn(response)).ending?.state).toBe("waiting");
  expect(stage.asked("mark-patient")).toHaveLength(2);
});

test.runIf(CAN_FILL_DISK)("as the disk fills, exactly the acknowledged writes survive a kill", async () => {
  const { alice, office } = stage;
  const acknowledged: string[] = [];
  const create = async (index: number) => {
    const title = `mark-filling ${index}`;
    const answer = await alice.tool("create_task", { title, notes: "x".repeat(2000) });
    if (answer.ok) acknowledged.push(title);
    return answer;
  };

  const free = fillDisk(statSync(`${stage.database}-wal`).size + 300_000);
  let index = 0;
  while ((await create(index++)).ok && index < 2000);
  expect(acknowledged.length).toBeGreaterThan(0);
  expect(acknowledged).toHaveLength(index - 1);
  await free();
  const response = await alice.fetch("POST", "/tools/create_task", { title: "mark-filling last" });
  expect(response.status).toBe(200);

  // The log has to work again too.
  const logs = join(office.dataDir, "logs");
  await alice.actions();
  const log = readdirSync(logs).map((file) => readFileSync(join(logs, file), "utf8"));
  expect(log.join().includes(response.headers.get("x-request-id")!)).toBe(true);

  await office.stop("SIGKILL");
  expect(committed("mark-filling")).toEqual([...acknowledged, "mark-filling last"]);
  expect(query(stage.database, "PRAGMA integrity_check")).toEqual(["ok"]);
  await stage.start();
});
