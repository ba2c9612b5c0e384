import { afterAll, beforeAll, expect, test } from "vitest";
import { type Desk, makeFolder, openDesk } from "./desk";

const folder = makeFolder();
let desk: Desk;
let clock = Date.parse("2030-03-04T09:00:00Z");

beforeAll(async () => {
  desk = await openDesk(folder.path, {}, { now: () => new Date(clock) });
});
afterAll(async () => {
  await desk.close();
  folder.remove();
});

const bearing = (token: string) => new Headers({ Authorization: `Bearer ${token}` });

test("a token is stored as a hash, its use is noted now and then, and only its owner revokes it", async () => {
  const { tokens, gate, platform, alice } = desk;
  const token = await tokens.create(alice.user, { name: "Cron" });
  expect(JSON.stringify(await platform.db.token.findMany())).not.toContain(token.slice(3, 20));
  async function lastUseAfter(minutes: number) {
    clock += minutes * 60_000;
    await gate.require(bearing(token), "GET");
    await platform.jobs.drain();
    return (await tokens.list(alice.user))[0]!.lastUsedAt?.slice(11, 16);
  }
  expect(await tokens.list(alice.user)).toMatchObject([{ name: "Cron", lastUsedAt: null }]);
  expect([await lastUseAfter(0), await lastUseAfter(9), await lastUseAfter(1)]).toEqual([
    "09:00",
    "09:00",
    "09:10",
  ]);

  const { id } = (await tokens.list(alice.user))[0]!;
  const other = { ...alice.user, id: "somebody else" };
  await tokens.revoke(other, id);
  expect([await tokens.list(other), (await tokens.list(alice.user)).length]).toEqual([[], 1]);
  await tokens.revoke(alice.user, id);
  await expect(gate.require(bearing(token), "GET")).rejects.toMatchObject({ code: "AUTHENTICATION_ERROR" });
});

test.each([
  [{ name: " " }, "name"],
  [{ name: "Two\nlines" }, "name"],
  [{ name: "Both", isReadOnly: true, canApprove: true }, "canApprove"],
])("%j is refused", async (wanted, field) => {
  await expect(desk.tokens.create(desk.alice.user, wanted)).rejects.toMatchObject({ field });
});
