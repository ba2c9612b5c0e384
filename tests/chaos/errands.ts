// What the clients do, and their own record of what they were told. Each errand's text starts with its mark.
import { randomUUID } from "node:crypto";
import type { Action } from "@/lib/tools/results";
import type { RunSummary } from "@/lib/workflows/run/summary";
import type { RunView } from "@/lib/workflows/run/view";
import { type Answer, type Client, readTurn } from "../support/client";
import type { ModelRequest, Reply } from "../support/model-server";
import type { Dice } from "./dice";
import type { Fleet } from "./fleet";

export const COLLEAGUE = "bob@example.com";
export const LAST_WORDS = "All done.";

export interface Letter {
  to: string;
  text: string;
}

/** Only what a server acknowledged goes in here. */
export interface Diary {
  tasks: Map<string, { undone: boolean }>;
  sends: Map<string, { id: string; approved?: Letter; declined?: true }>;
  chats: Map<string, string>;
  runs: Set<string>;
}

export interface Errand {
  mark: string;
  dice: Dice;
  fleet: Fleet;
  user: Client;
  diary: Diary;
}

let takes = 0;

/** Words its calls anew each time, as a real model would, so asking for a stored step again would show as a duplicate. */
export function chaosModel({ lastUserText, results }: ModelRequest): Reply {
  const [, mark, to] = /(errand-\d+) for (\S+)/.exec(lastUserText)!;
  const text = `${mark} take ${++takes}`;
  if (results.length === 0) return { calls: [{ name: "query_calendar", input: { start_date: "today" } }] };
  if (results.length > 1) return { text: LAST_WORDS };
  return {
    calls: [
      { name: "create_task", input: { title: text } },
      { name: "send_message", input: { to_user: to, content: text } },
    ],
  };
}

/** Sends a request until it is answered. Any status but those named is a fault. */
async function ask<Data>(
  { fleet, user, dice }: Errand,
  statuses: number[],
  request: (client: Client) => Promise<Answer<Data>>,
) {
  const answer = await fleet.ask(user, dice.below(fleet.servers.length), request);
  if (statuses.includes(answer.status)) return answer;
  throw new Error(`Expected ${statuses.join(" or ")} but got ${answer.status}: ${answer.error?.message}`);
}

/** Once, or twice at the same moment. */
async function maybeTwice<T>({ dice }: Errand, work: () => Promise<T>): Promise<T> {
  return (await Promise.all(dice.pick([[work], [work, work]]).map((start) => start())))[0]!;
}

function recipient({ dice, mark }: Errand): string {
  return dice.pick([COLLEAGUE, `${mark}@example.org`, `${mark}@example.org`]);
}

async function decide(errand: Errand, card: Action, mayLeavePending: boolean): Promise<void> {
  const { mark, dice, diary } = errand;
  const { id } = card;
  const noted: NonNullable<ReturnType<Diary["sends"]["get"]>> = { id };
  diary.sends.set(mark, noted);

  const approve = async (seen: Action, statuses = [200]) => {
    if (!(await ask(errand, statuses, (client) => client.approve(seen))).ok) return;
    const to = seen.preview.fields.find(({ label }) => label === "To")!.value;
    noted.approved = { to: /[^\s<]+@[^\s>]+/.exec(to)![0], text: seen.preview.body! };
  };
  const decline = async (statuses = [200]) => {
    if ((await ask(errand, statuses, (client) => client.decide(id, "decline"))).ok) noted.declined = true;
  };
  // An edit whose answer was lost gets 409 when it is repeated.
  const edit = () => {
    const input = { to_user: recipient(errand), content: `${mark} edited` };
    return ask(errand, [200, 409], (client) => client.decide(id, "edit", { revision: 1, input }));
  };
  const approveAsItStands = async () => {
    const look = (client: Client) => client.request<{ action: Action }>("GET", `/actions/${id}`);
    await approve((await ask(errand, [200], look)).data.action);
  };

  const ways: (() => Promise<unknown>)[] = [
    () => approve(card),
    () => Promise.all([approve(card), approve(card)]),
    () => Promise.all([approve(card), approve(card), approve(card)]),
    () => decline().then(() => approve(card, [409])),
    () => Promise.all([approve(card, [200, 409]), decline([200, 409])]),
    () =>
      edit()
        .then(() => approve(card, [409]))
        .then(approveAsItStands),
    () =>
      Promise.all([approve(card, [200, 409]), edit()]).then(() =>
        noted.approved ? undefined : approveAsItStands(),
      ),
  ];
  await dice.pick(mayLeavePending ? [...ways, () => Promise.resolve()] : ways)();
}

async function createTask(errand: Errand): Promise<void> {
  const { mark, dice, diary } = errand;
  const { action } = await maybeTwice(errand, () =>
    ask(errand, [200], (client) => client.tool("create_task", { title: `${mark} by hand` }, mark)),
  );
  diary.tasks.set(mark, { undone: false });
  if (dice.below(5) > 0) return;
  await maybeTwice(errand, () => ask(errand, [200], (client) => client.decide(action.id, "undo")));
  diary.tasks.set(mark, { undone: true });
}

async function sendMessage(errand: Errand): Promise<void> {
  const input = { to_user: recipient(errand), content: `${errand.mark} by hand` };
  const { action } = await maybeTwice(errand, () =>
    ask(errand, [202], (client) => client.tool("send_message", input, errand.mark)),
  );
  await decide(errand, action, true);
}

async function chat(errand: Errand): Promise<void> {
  const { mark, dice, diary, fleet, user } = errand;
  const [chatId, messageId, text] = [randomUUID(), randomUUID(), `${mark} for ${recipient(errand)}`];
  const readWhole = (open: (client: Client) => Promise<Response>) =>
    fleet.persist(user, dice.below(fleet.servers.length), async (client) => {
      const response = await open(client);
      if (response.ok) diary.chats.set(mark, chatId);
      const turn = await readTurn(response);
      if (!turn.ending) throw new Error("The stream was cut off");
      return turn;
    });

  const { actions, ending } = await maybeTwice(errand, () =>
    readWhole((client) => client.post(chatId, text, messageId)),
  );
  if (actions.some(({ tool, state }) => tool === "create_task" && state === "succeeded"))
    diary.tasks.set(mark, { undone: false });
  const card = actions.find(({ state }) => state === "pending");
  if (!card) throw new Error(`The turn ended ${ending?.state} with no card: ${ending?.problem?.message}`);
  await decide(errand, card, false);
  await readWhole((client) => client.fetch("GET", `/chats/${chatId}/stream`));
}

export const WORKFLOW = {
  name: "Errand",
  steps: [
    { tool: "create_task", input: { title: "{{$inputs.mark}} by a workflow" } },
    { tool: "query_calendar", input: { start_date: "today" }, as: "day" },
    { tool: "send_message", input: { to_user: "$inputs.to", content: "{{$inputs.mark}} on {{$day.from}}" } },
    { tool: "create_task", input: { title: "{{$inputs.mark}}-after by a workflow" } },
  ],
};

async function workflow(errand: Errand): Promise<void> {
  const { mark, diary, fleet, user, dice } = errand;
  const input = { name: WORKFLOW.name, inputs: { mark, to: recipient(errand) } };
  const { data } = await maybeTwice(errand, () =>
    ask<RunSummary>(errand, [200], (client) => client.tool("run_workflow", input, mark)),
  );
  const path = `/runs/${data.run_id}`;
  const until = (isThere: (run: RunView) => boolean) =>
    fleet.persist(user, dice.below(fleet.servers.length), async (client) => {
      const { run } = (await client.request<{ run: RunView }>("GET", path)).data;
      if (isThere(run)) return run;
      throw new Error(`The run is still ${run.state} at step ${run.step}`);
    });

  await decide(errand, (await until(({ waits_for }) => waits_for === "card")).steps[2]!.action!, false);
  // A send that was declined or is in doubt pauses it.
  if ((await until((run) => run.state === "succeeded" || run.is_stuck)).is_stuck)
    await maybeTwice(errand, () => ask(errand, [200], (client) => client.request("POST", `${path}/skip`)));
  await until(({ state }) => state === "succeeded");
  diary.runs.add(mark);
  for (const title of [mark, `${mark}-after`]) diary.tasks.set(title, { undone: false });
}

export interface Kind {
  /** How many rows it adds to the ledger. */
  actions: number;
  run(errand: Errand): Promise<void>;
}

export const KINDS: Kind[] = [
  { actions: 1, run: createTask },
  { actions: 1, run: sendMessage },
  { actions: 1, run: sendMessage },
  { actions: 2, run: chat },
  { actions: 4, run: workflow },
];
