// One runtime for a file, on a clock that the test moves. Each test has a user of its own.
import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import { type Caller, toUser } from "@/lib/platform/auth/user";
import { type Desk, makeFolder, openDesk } from "../durability/desk";

/** A Monday, before work. */
const MORNING = "2030-03-04T08:00Z";

export function useOffice(configure: () => Promise<object>) {
  const folder = makeFolder();
  let [clock, joined, config] = [new Date(MORNING), 0, {}];
  const office = {} as { desk: Desk; ada: Caller };
  const open = () => openDesk(folder.path, config, { now: () => clock });
  const list = (who = office.ada) => office.desk.notices.list(who.user, {});
  const helpers = {
    /** Another process on the same folder. */
    open,
    async restart() {
      await office.desk.close();
      office.desk = await open();
    },
    async join(name: string, more: { timeZone?: string; locale?: string } = {}): Promise<Caller> {
      const data = {
        name,
        email: `${name.toLowerCase()}${++joined}@example.com`,
        timeZone: "UTC",
        locale: "en",
        ...more,
      };
      return { ...office.desk.alice, user: toUser(await office.desk.platform.db.user.create({ data })) };
    },
    /** "15:00" is on the day that the clock shows. */
    set(time: string) {
      clock = new Date(time.includes("T") ? `${time}Z` : `${clock.toISOString().slice(0, 11)}${time}Z`);
    },
    async tick(time: string, ...others: Desk[]) {
      helpers.set(time);
      const desks = [office.desk, ...others];
      await Promise.all(desks.map((desk) => desk.recover().then(() => desk.platform.jobs.drain())));
    },
    /** Approves its card, if it draws one. */
    async call<Data>(tool: string, input: object, who: Caller = office.ada) {
      const { action, error, data } = await office.desk.callTool<Data>(who, tool, input);
      if (action?.state !== "pending") expect(error).toBeNull();
      const done =
        action?.state === "pending"
          ? await office.desk.decisions.apply(who, action.id, "approve", { revision: 1 })
          : action;
      await office.desk.platform.jobs.drain();
      return { ...((data ?? done?.result) as Data), action: done! };
    },
    list,
    /** The oldest first. */
    titles: async (who: Caller = office.ada) => (await list(who)).notices.map(({ title }) => title).reverse(),
  };
  beforeAll(async () => {
    config = await configure();
    office.desk = await open();
  });
  beforeEach(async () => {
    await office.desk.platform.db.user.deleteMany();
    clock = new Date(MORNING);
    office.ada = await helpers.join("Ada");
  });
  afterAll(async () => {
    await office.desk.close();
    folder.remove();
  });
  return Object.assign(office, helpers);
}
