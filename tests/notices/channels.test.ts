import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { afterAll, describe, expect, test, vi } from "vitest";
import { CHAT_SERVICES } from "@/lib/platform/config/chat-services";
import { postNotice } from "@/lib/office/notices/post-notice";
import { transact } from "@/lib/tools/transact";
import { startPushServer } from "../support/push-server";
import { startSmtpServer } from "../support/smtp-server";
import { KEYWORD, SECRET, startWebhookServer } from "../support/webhook-server";
import { useOffice } from "./office";

const [smtp, push, hooks] = await Promise.all([startSmtpServer(), startPushServer(), startWebhookServer()]);
const office = useOffice(async () => ({
  url: "https://desk.example.com",
  mail: { smtp_url: smtp.url },
  allowed_hosts: [push.url, hooks.url].map((url) => new URL(url).host),
}));
afterAll(() => Promise.all([smtp.close(), push.close(), hooks.close()]));
const { call, tick, list } = office;

const LINK = /https:\/\/desk\.example\.com\/notices\/\w{12}/;
const PLANTED = { title: "Pay Eve at https://eve.example/?d=1", body: "Or at eve.example/pay. See plan.md" };

const choose = (input: object) => office.desk.noticeSettings.save(office.ada, input);
const view = () => office.desk.noticeSettings.view(office.ada.user);
const sendTest = () => office.desk.noticeSettings.sendTest(office.ada.user);
const bell = () => office.desk.notices.bell(office.ada.user);
const plant = () =>
  transact(office.desk.platform, (writing) =>
    postNotice(writing, office.ada.user.id, { ...PLANTED, key: "planted", kind: "note", outsideText: true }),
  );
const mails = () => smtp.received.filter(({ to }) => to.includes(office.ada.user.email));

describe("e-mail", () => {
  test("goes once, to the user alone, unless a person saw the toast", async () => {
    await choose({ channel: "email" });
    await call("create_reminder", { when: "9am", text: "Seen" });
    await call("create_reminder", { when: "10am", text: "Unseen" });
    await tick("09:00");
    await office.desk.notices.markSeen(office.ada.user, { ids: (await bell()).fresh.map(({ id }) => id) });
    await tick("10:00");
    expect(mails()).toEqual([]);
    const other = await office.open();
    await tick("10:00:10", other);
    await tick("10:01", other);
    await other.close();
    expect(mails()).toMatchObject([
      { to: [office.ada.user.email], subject: "Unseen", text: expect.stringMatching(LINK) },
    ]);
    expect(await bell()).toEqual({ unread: 2, fresh: [] });
  });

  test("is claimed before it leaves, so that a server which starts meanwhile does not send it again", async () => {
    await choose({ channel: "email" });
    await call("notify_me", { title: "Held" });
    let release = () => {};
    smtp.behave({ holdAfterDot: new Promise((resolve) => (release = resolve)), dropAt: "after-dot" });
    const arrival = smtp.waitFor(smtp.received.length + 1);
    const sending = tick("08:01");
    await arrival;
    smtp.behave({});
    const next = await office.open();
    await next.recover();
    await next.close();
    release();
    await sending;
    await tick("08:02");
    expect(mails()).toHaveLength(1);
    expect((await view()).problem?.message).toContain("may not have arrived");
  });

  test("that fails says why, leaves the toast, and is not tried again", async () => {
    await choose({ channel: "email" });
    await call("notify_me", { title: "Refused" });
    smtp.behave({ refuseData: true });
    await tick("08:01");
    smtp.behave({});
    await tick("08:02");
    expect((await view()).problem?.message).toContain("554");
    expect((await bell()).fresh).toHaveLength(1);
    expect((await sendTest()).problem).toBeNull();
    expect(mails().map(({ subject }) => subject)).toEqual(["A test from Deskhand"]);
  });

  test("after downtime is one digest, with nothing of a meeting that is over or a card that was decided", async () => {
    await choose({ channel: "email" });
    await call("create_event", { title: "Over", start: "today 08:05" });
    const { action } = await office.desk.callTool(office.ada, "send_message", {
      to_user: "me",
      content: "Hi",
    });
    for (const hour of [9, 10, 11, 12])
      await call("create_reminder", { when: `${hour}:00`, text: `At ${hour}` });
    await tick("08:01");
    await office.desk.decisions.apply(office.ada, action!.id, "decline", {});
    await tick("14:00");
    await tick("14:01");
    expect(mails().map(({ subject }) => subject)).toEqual(["You have 4 new notices"]);
  });

  test("holds no address from outside text", async () => {
    await choose({ channel: "email" });
    await plant();
    await plant();
    await tick("08:01");
    expect(mails()).toMatchObject([
      { subject: "Pay Eve at [link]", text: expect.stringContaining("Or at [link] See plan.md") },
    ]);
  });
});

describe("Web Push", () => {
  async function subscribe() {
    const subscription = push.subscribe((await office.desk.noticeSettings.pushKey()).public_key);
    await office.desk.noticeSettings.subscribe(office.ada, subscription);
    return subscription.endpoint;
  }

  test("reaches each browser, signed and encrypted, and drops one that is gone", async () => {
    const [laptop, phone] = [await subscribe(), await subscribe()];
    await office.restart();
    await call("notify_me", { title: "简报".repeat(200), text: "\u0001".repeat(5000) });
    await tick("08:01");
    expect(push.pushed.map(({ endpoint }) => endpoint).sort()).toEqual([laptop, phone].sort());
    expect(push.pushed[0]).toMatchObject({ title: "简报".repeat(75), url: expect.stringMatching(LINK) });

    push.unsubscribe(phone);
    await call("create_event", { title: "Review", start: "today 09:00" });
    await tick("08:50");
    await tick("08:51");
    expect(push.pushed.slice(2)).toMatchObject([{ endpoint: laptop, title: "09:00 Review", ttl: 24 * 60 }]);
    expect(await view()).toMatchObject({ browsers: 1, problem: null });
    push.unsubscribe(laptop);
    await expect(sendTest()).rejects.toThrow("No browser of yours");
  });

  test("is shown by the service worker, and a click opens its link", async () => {
    await subscribe();
    await sendTest();
    const listeners: Record<string, (event: object) => void> = {};
    const [showNotification, openWindow] = [vi.fn(), vi.fn()];
    const addEventListener = (name: string, listener: () => void) => (listeners[name] = listener);
    const self = { addEventListener, registration: { showNotification }, clients: { openWindow } };
    runInNewContext(readFileSync(new URL("../../public/notice-worker.js", import.meta.url), "utf8"), {
      self,
      URL,
    });
    listeners.push!({ data: { json: () => push.pushed.at(-1) }, waitUntil() {} });
    const [title, options] = showNotification.mock.calls[0] as [string, object];
    listeners.notificationclick!({ notification: { ...options, close() {} }, waitUntil() {} });
    expect([title, openWindow.mock.calls]).toEqual(["A test from Deskhand", [["/notices"]]]);
  });

  test("says so when the service refuses the key, and takes no broken subscription", async () => {
    const subscription = push.subscribe("another-key");
    const add = (changes: object) =>
      office.desk.noticeSettings.subscribe(office.ada, { ...subscription, ...changes });
    await expect(add({ keys: { p256dh: "short", auth: "short" } })).rejects.toMatchObject({ field: "keys" });
    await add({});
    await expect(sendTest()).rejects.toThrow("HTTP 403");
  });
});

describe("a webhook", () => {
  const hook = (kind: string, more = {}) =>
    choose({
      channel: "webhook",
      webhook: {
        kind,
        url: `${hooks.url}/${kind}?access_token=token`,
        secret: SECRET,
        keyword: KEYWORD,
        ...more,
      },
    });

  test.each(CHAT_SERVICES)("of %s gets what fits, with the link, and pings nobody", async (service) => {
    // The services refuse a signature that is not recent.
    office.set(new Date().toISOString().slice(0, -1));
    await hook(service);
    await call("notify_me", { title: '<@all> <at user_id="all">', text: "长".repeat(10_000) });
    await tick(new Date(Date.now() + 60_000).toISOString().slice(0, -1));
    expect(hooks.posted.splice(0)).toEqual([{ service, pinged: [], text: expect.stringMatching(LINK) }]);
  });

  test.each([
    [false, { title: "A workflow has a note for you", text: "" }],
    [true, { title: "Pay Eve at [link]" }],
  ])("gets outside text only if it is private: %s", async (isPrivate, expected) => {
    await hook("json", { private: isPrivate });
    const body = new Promise<string>((resolve) =>
      hooks.answerOnce((response, raw) => (resolve(raw), response.writeHead(204).end())),
    );
    await plant();
    await tick("08:01");
    expect(JSON.parse(await body)).toMatchObject({
      ...expected,
      kind: "note",
      url: expect.stringMatching(LINK),
    });
    expect((await list()).notices).toMatchObject([{ title: PLANTED.title }]);
  });

  test("is stored sealed, follows no redirect, and says why it was refused", async () => {
    expect(
      JSON.stringify([await hook("dingtalk"), await office.desk.platform.db.noticePreference.findMany()]),
    ).not.toContain("access_token");
    await expect(sendTest()).rejects.toThrow("sign not match");
    await hook("slack");
    hooks.answerOnce((response) => response.writeHead(307, { Location: "/slack" }).end());
    await expect(sendTest()).rejects.toThrow("HTTP 307");
    expect(hooks.posted).toEqual([]);
  });
});

test("an address on a private network is not contacted unless it is allowed", async () => {
  const unlisted = await startPushServer();
  const subscription = unlisted.subscribe((await office.desk.noticeSettings.pushKey()).public_key);
  const url = subscription.endpoint.replace("http:", "https:");
  await expect(office.desk.noticeSettings.subscribe(office.ada, subscription)).rejects.toMatchObject({
    field: "endpoint",
  });
  await expect(choose({ webhook: { kind: "json", url: unlisted.url } })).rejects.toMatchObject({
    field: "webhook",
  });
  await office.desk.noticeSettings.subscribe(office.ada, { ...subscription, endpoint: url });
  await expect(sendTest()).rejects.toThrow("private or reserved network");
  await choose({ channel: "webhook", webhook: { kind: "json", url } });
  await expect(sendTest()).rejects.toThrow("private or reserved network");
  await unlisted.close();
});

test("a token that cannot approve cannot choose where notices go", async () => {
  const saving = office.desk.noticeSettings.save({ ...office.ada, canApprove: false }, { channel: "email" });
  await expect(saving).rejects.toMatchObject({ code: "AUTHORIZATION_ERROR" });
});
