import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import type { Action } from "@/lib/tools/results";
import { type SmtpBehaviour, type SmtpServer, startSmtpServer } from "../support/smtp-server";
import { DAY_MS, type Desk, makeFolder, openDesk } from "./desk";

const GUEST = "guest@example.org";
const NEVER = new Promise<void>(() => {});

let smtp: SmtpServer;
let folder: ReturnType<typeof makeFolder>;
let desk: Desk;
let elapsed: number;

beforeEach(async () => {
  [smtp, folder, elapsed] = [await startSmtpServer(), makeFolder(), 0];
});

afterEach(async () => {
  vi.useRealTimers();
  await smtp.close();
  await desk.close();
  folder.remove();
});

async function open(url = smtp.url, timeoutSeconds = 60): Promise<void> {
  const config = { mail: { smtp_url: url }, tools: { send_message: { timeout_seconds: timeoutSeconds } } };
  desk = await openDesk(folder.path, config, { now: () => new Date(Date.now() + elapsed) });
}

async function draft(to: string | string[] = GUEST): Promise<Action> {
  return (await desk.callTool(desk.alice, "send_message", { to_user: to, content: "Hello" })).action!;
}

/** Also gives recovery its chance to send it again, which it must not take. */
async function approve({ id, revision }: Action): Promise<Action> {
  await desk.decisions.approve(desk.alice, id, revision);
  await desk.platform.jobs.drain();
  await desk.recover();
  await desk.platform.jobs.drain();
  return desk.decisions.get(desk.alice, id);
}

const sentCopies = () => desk.platform.db.message.count({ where: { isSent: true } });

/** A mail server that says yes until `breakOff` says that it has taken over. */
async function startFaultyServer(breakOff: (line: string, socket: Socket) => boolean): Promise<string> {
  const server = createServer((socket) => {
    socket.on("error", () => {}).write("220 ready\r\n");
    socket.on("data", (data) => {
      const line = data.toString();
      if (!breakOff(line, socket)) socket.write(line.startsWith("DATA") ? "354 go on\r\n" : "250 ok\r\n");
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `smtp://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test.each<[string, SmtpBehaviour, Action["state"], number, RegExp]>([
  ["accepts it", {}, "succeeded", 1, /^$/],
  [
    "refuses the recipient",
    { refuseRecipients: [GUEST] },
    "failed",
    0,
    /^Nobody got it.*refused guest@example.org/,
  ],
  ["refuses the text", { refuseData: true }, "failed", 0, /^Nobody got it.*554/],
  ["hangs up at once", { dropAt: "connect" }, "failed", 0, /^Not sent/],
  ["hangs up before the text", { dropAt: "rcpt" }, "failed", 0, /^Not sent/],
  ["hangs up after the dot", { dropAt: "after-dot" }, "unknown", 1, /may or may not/],
])("the mail server %s", async (_name, behaviour, state, mails, message) => {
  await open();
  smtp.behave(behaviour);
  const action = await approve(await draft());

  expect(action.state).toBe(state);
  expect(action.error?.message ?? "").toMatch(message);
  expect(smtp.received).toHaveLength(mails);
  expect(await sentCopies()).toBe(state === "succeeded" ? 1 : 0);
});

test("accepted for some is succeeded, and names the others", async () => {
  await open();
  smtp.behave({ refuseRecipients: ["nobody@example.org"] });

  expect(await approve(await draft([GUEST, "nobody@example.org"]))).toMatchObject({
    state: "succeeded",
    result: { accepted: [GUEST], rejected: ["nobody@example.org"] },
  });
});

test("an unreachable mail server is failed", async () => {
  const gone = await startSmtpServer();
  await open(gone.url);
  const card = await draft();
  await gone.close();

  expect((await approve(card)).error?.message).toMatch(/^Not sent.*could not be reached/);
});

test("a connection lost during the text is unknown, since the dot may have got through", async () => {
  await open(
    await startFaultyServer((line, socket) => line.includes("Subject:") && Boolean(socket.destroy())),
  );
  expect((await approve(await draft())).state).toBe("unknown");
});

test("a timeout before the text is failed", async () => {
  await open(await startFaultyServer((line) => line.startsWith("DATA")), 1);
  expect(await approve(await draft())).toMatchObject({
    state: "failed",
    error: { message: expect.stringMatching(/^Not sent/) as string },
  });
});

test.each([/^RCPT/, /Subject:/])("a 4xx answer to %s is a refusal that may pass later", async (step) => {
  await open(
    await startFaultyServer((line, socket) => step.test(line) && socket.write("451 Greylisted\r\n")),
  );
  expect((await approve(await draft())).error).toMatchObject({
    refused: true,
    message: expect.stringMatching(/451 Greylisted.*again later\.$/) as string,
  });
});

const takeOverTimers = () =>
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });

test("a server that falls silent before the text does not get the time that a large mail needs", async () => {
  takeOverTimers();
  const stall = (line: string) => line.startsWith("RCPT") && Boolean(vi.advanceTimersByTime(40_000));
  await open(await startFaultyServer(stall), 300);
  expect((await approve(await draft())).error?.message).toMatch(/^Not sent/);
});

test("a stop does not wait long for a server that is silent after the text", async () => {
  takeOverTimers();
  await open(smtp.url, 300);
  smtp.behave({ holdAfterDot: NEVER });
  const { id, revision } = await draft();
  await desk.decisions.approve(desk.alice, id, revision);
  await smtp.waitFor(1);

  desk.platform.jobs.close();
  vi.advanceTimersByTime(30_000);
  await desk.platform.jobs.drain();
  expect((await desk.decisions.get(desk.alice, id)).state).toBe("unknown");
});

test("a timeout after the text is unknown", async () => {
  await open(smtp.url, 3);
  smtp.behave({ holdAfterDot: NEVER });

  expect((await approve(await draft())).state).toBe("unknown");
  expect(smtp.received).toHaveLength(1);
});

test('"It arrived" settles an unknown send without sending, however often it is pressed', async () => {
  await open();
  smtp.behave({ dropAt: "after-dot" });
  const { id } = await approve(await draft());

  elapsed = DAY_MS;
  const answers = await Promise.all([1, 2].map(() => desk.decisions.arrived(desk.alice, id)));

  expect(answers.map(({ state }) => state)).toEqual(["succeeded", "succeeded"]);
  expect(answers[0]!.history.at(-1)!.by).toBe("alice@example.com");
  expect(await sentCopies()).toBe(1);
  expect(smtp.received).toHaveLength(1);
  // Dated any later, it would pass for the answer to its own answer.
  expect((await desk.platform.db.message.findFirstOrThrow()).sentAt).toBeLessThanOrEqual(Date.now());
});

test('"Send again" makes one new card, which warns of the first send and needs its own approval', async () => {
  await open();
  smtp.behave({ dropAt: "after-dot" });
  const { id } = await approve(await draft());
  smtp.behave({});

  const [again, twice] = await Promise.all([1, 2].map(() => desk.decisions.resend(desk.alice, id)));
  await desk.platform.jobs.drain();

  expect(twice!.id).toBe(again!.id);
  expect(again).toMatchObject({ state: "pending", duplicate_of: { certain: false } });
  expect(smtp.received).toHaveLength(1);
  expect((await approve(again!)).state).toBe("succeeded");
  expect(smtp.received).toHaveLength(2);
  expect(await desk.decisions.get(desk.alice, id)).toMatchObject({ state: "unknown", resent_as: again!.id });
});

test("a card warns of the same message for 24 hours after it left, and not if it failed", async () => {
  await open();
  smtp.behave({ refuseData: true });
  await approve(await draft());
  const card = await draft();
  expect(card.duplicate_of).toBeNull();

  smtp.behave({});
  await approve(card);
  expect((await draft()).duplicate_of).toMatchObject({ certain: true });
  elapsed = DAY_MS + 60_000;
  expect((await draft()).duplicate_of).toBeNull();
});
