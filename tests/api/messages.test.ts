import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import type { MessageList } from "@/lib/office/messages/search-messages";
import { type SmtpServer, startSmtpServer } from "../support/smtp-server";
import { atOnce, expectError, type Member, useHarness } from "./harness";

let smtp: SmtpServer, ada: Member, ben: Member;
const office = useHarness(async () => {
  smtp = await startSmtpServer();
  return { DESKHAND_SMTP_URL: smtp.url, DESKHAND_MAIL_FROM: "office@example.com" };
});

beforeAll(async () => {
  ada = await office.join("Ada Lovelace");
  ben = await office.join("Ben Okri");
  await office.join("Ben Jonson", { email: "jonson@example.com" });
  await office.join("赵敏", { email: "zhaomin@example.com" });
  await office.runtime.sampleOffice.add(ada.user);
});
afterEach(() => {
  smtp.behave({});
  smtp.received.length = 0;
});
afterAll(() => smtp.close());

const draft = (input: object, who = ada) => who.tool("send_message", { content: "Hello", ...input });
const inbox = async (who: Member, query: string) =>
  (await who.tool<MessageList>("search_messages", { query })).data.messages;

async function send(input: object, who = ada) {
  const card = await draft(input, who);
  expectError(card, "APPROVAL_REQUIRED");
  await who.approve(card.action);
  return who.ended(card.action.id);
}

test.each([
  ["me", "ada@example.com"],
  ["ben okri", "ben@example.com"],
  ["@jonson", "jonson@example.com"],
  ["赵敏", "zhaomin@example.com"],
  ["Ben <BEN@example.com>", "ben@example.com"],
])("%s is reached in Deskhand", async (to_user, address) => {
  expect((await send({ to_user })).result).toMatchObject({ accepted: [address], rejected: [] });
  expect(smtp.received).toEqual([]);
});

test.each([
  [{ to_user: "Ben" }, /jonson@example.com.*ben@example.com/],
  [{ to_user: "Lovelase" }, /Nearest: Ada Lovelace/],
  [{ to_user: "赵" }, /Nearest: 赵敏/],
  [{ to_user: "a@example.org, b@example.org" }, /not one e-mail address/],
  [{ to_user: "a@example.org\r\nBcc: b@example.org" }, /not one e-mail address/],
  [{ to_user: [] }, /at least one/],
  [{ to_user: "a@example.org", channel: "internal" }, /no Deskhand inbox/],
  [{ to_user: "a@example.org", cc: "Mira" }, /sample colleague/],
  [{ to_user: "nobody@sample.invalid" }, /Nearest/],
])("%j makes no card", async (input, message) => {
  const answer = await draft(input);
  expectError(answer, "VALIDATION_ERROR");
  expect(answer.error.message).toMatch(message);
  expect(answer.action).toBeUndefined();
});

test.each([
  ["Okri", 2000],
  ["a@example.org", 100_000],
])("a message to %s may have %i characters", async (to_user, most) => {
  expectError(await draft({ to_user, content: "x".repeat(most) }), "APPROVAL_REQUIRED");
  expectError(await draft({ to_user, content: "x".repeat(most + 1) }), "LIMIT_EXCEEDED", "content");
});

test("an e-mail leaves as its card showed it", async () => {
  const content = "你好，\n.\n预算已批准。";
  const { preview } = await send({
    to_user: "a@example.org",
    cc: "Okri",
    subject: "预算\r\nBcc: b@example.org",
    content,
  });
  const subject = "预算 Bcc: b@example.org";
  expect(preview).toMatchObject({ body: content });
  expect(preview.fields).toContainEqual({ label: "Subject", value: subject });
  expect(smtp.received).toMatchObject([
    { from: "office@example.com", to: ["a@example.org", "ben@example.com"], subject },
  ]);
  expect(smtp.received[0]!.text.trimEnd()).toBe(content);
});

test("accepted for some is a success, and for nobody a failure", async () => {
  smtp.behave({ refuseRecipients: ["gone@example.org"] });
  expect(await send({ to_user: ["a@example.org", "gone@example.org"] })).toMatchObject({
    state: "succeeded",
    result: { accepted: ["a@example.org"], rejected: ["gone@example.org"] },
  });
  const { state, error } = await send({ to_user: "gone@example.org" });
  expect(state).toBe("failed");
  expect(error?.message).toContain("gone@example.org");
  expect(smtp.received).toHaveLength(1);
});

test("a reply keeps its original's subject, channel and thread", async () => {
  await send({ to_user: "Okri", subject: "Lunch" });
  const [original] = await inbox(ben, "Lunch");
  await send({ to_user: "Ada", reply_to_id: original!.id, channel: "email" }, ben);
  expect(await inbox(ada, "Lunch")).toMatchObject([{ subject: "Re: Lunch", channel: "internal" }]);

  const { message_id } = (await send({ to_user: "a@example.org" })).result as { message_id: string };
  await send({ to_user: "a@example.org", reply_to_id: message_id });
  expect(smtp.received[1]!.raw).toContain(`In-Reply-To: ${smtp.received[0]!.messageId}`);
  expectError(await draft({ to_user: "Ada", reply_to_id: message_id }, ben), "RESOURCE_NOT_FOUND");
  expectError(await ben.tool("read_message", { id: message_id }), "RESOURCE_NOT_FOUND");
});

test("a snippet never ends in half a character", async () => {
  await send({ to_user: "Okri", subject: "Party", content: `x${"🎉".repeat(300)}` });
  expect((await inbox(ben, "Party"))[0]!.snippet).toMatch(/^x(🎉)+$/u);
});

test.each(["Mira", "MIRA@sample.invalid", ["Okri", "Omar"]])(
  "e-mail to the sample's %j stays here",
  async (to_user) => {
    expect((await send({ to_user, channel: "email" })).state).toBe("succeeded");
    expect(smtp.received).toEqual([]);
  },
);

test.each([
  ["internal", () => inbox(ben, "Twenty clicks")],
  ["email", () => smtp.received],
])("one %s card approved 20 times at once sends one message", async (channel, arrived) => {
  const { action } = await draft({ to_user: "Okri", content: "Twenty clicks", channel });
  const answers = await atOnce(20, () => ada.approve(action));
  expect(answers.map(({ status }) => status)).toEqual(Array(20).fill(200));
  expect((await ada.ended(action.id)).state).toBe("succeeded");
  expect(await arrived()).toHaveLength(1);
  expectError(await ada.decide(action.id, "undo"), "CONFLICT");
});
