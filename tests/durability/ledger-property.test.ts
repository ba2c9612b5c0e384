import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { ACTION_STATES } from "@/lib/tools/results";
import { KINDS, LedgerModel, type Request } from "./ledger-model";
import { LedgerRig } from "./ledger-rig";

const SEED = 1;
const RUNS = 30;

const POINTS = [
  "write-uncommitted",
  "decision-stored",
  "send-claimed",
  "send-accepted",
  "send-recorded",
] as const;
const VERBS = [
  "new",
  "new",
  "repeat",
  "reuse",
  "approve",
  "approve",
  "approve",
  "edit",
  "decline",
  "undo",
  "arrived",
  "resend",
] as const;

const wishes = fc.record({
  verb: fc.constantFrom(...VERBS),
  kind: fc.constantFrom(...KINDS),
  isStale: fc.constantFrom(false, false, false, true),
});
type ValueOf<Source> = Source extends fc.Arbitrary<infer T> ? T : never;
type Wish = ValueOf<typeof wishes>;

/** Which action a move is about, counted back from the newest. */
const back = fc.constantFrom(0, 0, 0, 1, 2, 5);
const approval = wishes.map((wish): Wish => ({ ...wish, verb: "approve", isStale: false }));
const moves = fc.oneof(
  { weight: 8, arbitrary: fc.record({ back, together: fc.tuple(wishes) }) },
  { weight: 5, arbitrary: fc.record({ back, together: fc.tuple(wishes, wishes) }) },
  { weight: 2, arbitrary: fc.record({ back, together: wishes.map((wish) => [wish, wish]) }) },
  { weight: 1, arbitrary: fc.record({ days: fc.constantFrom(1, 6, 7) }) },
  {
    weight: 2,
    arbitrary: fc.record({ back, wish: fc.oneof(approval, wishes), crashAt: fc.constantFrom(...POINTS) }),
  },
);

type Move = ValueOf<typeof moves>;

/** Chance seldom lines up a new send, its approval and one given point, so these runs always do. */
const CRASHED_SENDS = POINTS.map((crashAt): [Move[]] => {
  const wish = (verb: Wish["verb"]): Wish => ({ verb, kind: "send-succeeded", isStale: false });
  return [
    [
      { back: 0, together: [wish("new")] },
      { back: 0, wish: wish("approve"), crashAt },
      { back: 0, together: [wish("approve"), wish("repeat")] },
    ],
  ];
});

function toRequest(model: LedgerModel, { verb, kind, isStale }: Wish, back: number, fresh: string): Request {
  const row = model.rows.at(-1 - (back % model.rows.length));
  if (!row || verb === "new") return { verb: "call", key: fresh, kind, text: `${fresh} ${kind}` };
  const { key } = row;
  const revision = isStale ? row.revision - 1 || 2 : row.revision;
  if (verb === "approve") return { verb, key, revision };
  if (verb === "edit") return { verb, key, revision, text: `${fresh} edit ${kind}` };
  if (verb !== "repeat" && verb !== "reuse") return { verb, key };
  const first = model.find(key.replace(/^(again )+/, ""))!;
  return { verb: "call", key: first.key, kind: first.kind, text: verb === "repeat" ? first.asked : fresh };
}

function look({ rows }: LedgerModel) {
  return {
    ledger: rows.map(({ key, state, revision }) => `${key}: ${state} r${revision}`).sort(),
    written: rows.flatMap(({ state, text }) => (state === "succeeded" ? text : [])).sort(),
    sent: rows.flatMap(({ left, text }) => (left ? text : [])).sort(),
  };
}

/**
 * Requests made at once must come out as if made in one order or the other. An approval takes time, so a request
 * that overlaps it may also be refused for finding the action still under way.
 */
function explanations(model: LedgerModel, requests: Request[]) {
  const indexes = [...requests.keys()];
  const approvals = indexes.filter((index) => requests[index]!.verb === "approve");
  const orders = [indexes, indexes.toReversed(), ...(approvals.length === 1 ? [approvals] : [])];
  return orders.map((order) => {
    const next = model.copy();
    const accepted = requests.map(() => false);
    for (const index of order) accepted[index] = next.apply(requests[index]!);
    return { next, outcome: { accepted, ...look(next) } };
  });
}

test("the ledger agrees with a simple model under any mix of decisions, repeats, expiry and crashes", async () => {
  const rig = await new LedgerRig().open();
  onTestFinished(() => rig.close());
  const covered = new Set<string>();

  const agrees = fc.asyncProperty(
    fc.array(moves, { minLength: 1, maxLength: 40, size: "max" }),
    async (run) => {
      await rig.empty();
      let model = new LedgerModel();
      for (const [index, move] of run.entries()) {
        if ("days" in move) {
          rig.passDays(move.days);
          model.passDays(move.days);
        } else if ("crashAt" in move) {
          const request = toRequest(model, move.wish, move.back, `k${index}`);
          if (await rig.crashDuring(request, move.crashAt)) {
            model.applyUntil(request, move.crashAt);
            covered.add(move.crashAt);
          } else model.apply(request);
          expect(await rig.look()).toEqual(look(model));
        } else {
          const requests = move.together.map((wish) => toRequest(model, wish, move.back, `k${index}`));
          const accepted = await Promise.all(requests.map((request) => rig.request(request)));
          const outcome = { accepted, ...(await rig.look()) };
          const possible = explanations(model, requests);
          const match = possible.find((one) => isDeepStrictEqual(one.outcome, outcome)) ?? possible[0]!;
          expect(outcome).toEqual(match.outcome);
          model = match.next;
        }
        for (const { state } of model.rows) covered.add(state);
      }
    },
  );
  await fc.assert(agrees, { seed: SEED, numRuns: RUNS + CRASHED_SENDS.length, examples: CRASHED_SENDS });

  // The runs prove little unless they got everywhere. Only a chat supersedes, and the other two states pass at once.
  const states = ACTION_STATES.filter((state) => !["queued", "running", "superseded"].includes(state));
  expect(covered).toEqual(new Set([...states, ...POINTS]));
});
