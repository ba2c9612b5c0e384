import { beforeEach, expect, test } from "vitest";
import { DAY_MS } from "../durability/desk";
import { type Person, Rig } from "./rig";

const rig = new Rig();
let ann: Person, guest: string;
beforeEach(async () => {
  rig.time = Date.parse("2030-03-04T09:00:00Z");
  ann = await rig.join({ timeZone: "Asia/Shanghai" });
  guest = ann.user.email.replace(".com", ".org");
  rig.smtp.behave({});
});

const draft = async (send_at: string, more = {}) =>
  (await ann.call("send_message", { to_user: guest, content: "Later", send_at, ...more })).action!;
const now = ({ id }: { id: string }) => rig.desk.decisions.get(ann.caller, id);

test("it is approved now, and leaves once at its time with the file as it was", async () => {
  await ann.perform("write_file", { path: "a.txt", content: "As approved" });
  const card = await draft("March 20 3pm", { attachments: "a.txt" });
  expect(card.preview).toMatchObject({
    verb: "Send later",
    fields: expect.arrayContaining([{ label: "Send at", value: "Wed 20 Mar 2030, 15:00" }]),
  });
  expect(await ann.decide(card, "approve")).toMatchObject({
    state: "queued",
    leaves_at: "2030-03-20T15:00:00+08:00",
  });
  await ann.perform("write_file", { path: "a.txt", content: "Changed", overwrite: true });

  await rig.at("2030-03-20T06:59:59Z");
  expect(rig.mailsTo(guest)).toEqual([]);
  await Promise.all([rig.at("2030-03-20T07:00:00Z"), rig.desk.recover()]);
  await rig.at(rig.time + DAY_MS);
  expect(rig.mailsTo(guest)).toMatchObject([{ raw: expect.stringContaining(btoa("As approved")) }]);
  await expect(ann.decide(card, "decline")).rejects.toMatchObject({ code: "CONFLICT" });
});

test.each(["decline", "undo"])("%s cancels it until it leaves", async (verb) => {
  const card = await ann.decide(await draft("tomorrow"), "approve");
  expect((await rig.desk.activity.cards(ann.user)).held).toMatchObject([
    { leaves_at: "2030-03-05T09:00:00+08:00" },
  ]);
  expect((await ann.decide(card, verb)).state).toBe("declined");
  await expect(ann.decide(card, "approve")).rejects.toMatchObject({ code: "CONFLICT" });
  await rig.at(rig.time + 2 * DAY_MS);
  expect(rig.mailsTo(guest)).toEqual([]);
});

test("a cancel that races the send either stops it or is refused", async () => {
  const card = await ann.decide(await draft("in 1 hour"), "approve");
  const [, cancel] = await Promise.allSettled([rig.at(rig.time + 3600_000), ann.decide(card, "decline")]);
  expect(rig.mailsTo(guest)).toHaveLength(cancel.status === "fulfilled" ? 0 : 1);
});

test("one that failed is sent again at once, though its time has passed", async () => {
  const card = await ann.decide(await draft("2030-03-04T18:00"), "approve");
  rig.smtp.behave({ refuseData: true });
  await rig.at(rig.time + DAY_MS);
  expect((await now(card)).state).toBe("failed");
  rig.smtp.behave({});
  await ann.decide(card, "resend");
  expect((await ann.decide((await ann.cards())[0]!, "approve")).state).toBe("succeeded");
});

test("it does not leave if the tool was turned off meanwhile", async () => {
  const card = await ann.decide(await draft("tomorrow"), "approve");
  await rig.desk.platform.db.user.update({
    where: { id: ann.user.id },
    data: { toolRules: '{"send_message":"off"}' },
  });
  await rig.at(rig.time + 2 * DAY_MS);
  expect([(await now(card)).error?.code, rig.mailsTo(guest)]).toEqual(["AUTHORIZATION_ERROR", []]);
});

test.each([
  ["yesterday 9am", "in the past"],
  ["2032-01-01", "at most a year"],
  ["whenever", "Could not read"],
])("%s is refused", async (send_at, cause) => {
  const { error } = await ann.call("send_message", { to_user: guest, content: "Later", send_at });
  expect(error).toMatchObject({ field: "send_at", message: expect.stringContaining(cause) });
});

test.each([
  ["tomorrow afternoon", "2030-03-05T19:00:00.000Z"],
  ["2030-11-03T01:30:00-05:00", "2030-11-03T06:30:00.000Z"],
])("a message for %s leaves then", async (send_at, instant) => {
  const nora = await rig.join({ timeZone: "America/New_York" });
  const { action } = await nora.call("send_message", { to_user: "me", content: "Hello", send_at });
  const row = await rig.desk.platform.db.action.findUniqueOrThrow({ where: { id: action!.id } });
  expect(row.notBefore?.toISOString()).toBe(instant);
});
