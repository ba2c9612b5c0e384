// Deciding cards, and waiting for what a decision sets going.
import { answerOf } from "@/lib/tools/ledger/standing";
import { type Action, isHeld, isInFlight, type Result } from "@/lib/tools/results";
import type { Session } from "../desk/session";
import { Refusal } from "../refusals";
import { gistOf, showCard } from "../terminal/show-action";

function underWay(action: Action): Action[] {
  return [
    ...(isInFlight(action.state) && !isHeld(action) ? [action] : []),
    ...action.follow_ups.flatMap(underWay),
  ];
}

/** The action once it has ended, with those that it caused, or waits for a person or for its time. */
export function ended(session: Session, action: Action): Promise<Action> {
  const { desk, terminal } = session;
  const wait = async () => {
    let current = action;
    for (let next; (next = underWay(current)[0]);) {
      await desk.awaitAction(next.id);
      current = await desk.action(action.id);
    }
    return current;
  };
  return terminal.during(`${gistOf(action.preview)}…`, wait());
}

export async function approve(
  session: Session,
  id: string,
  revision: number,
  delegated = false,
): Promise<Action> {
  return ended(session, await session.desk.decide(id, "approve", { revision }, { delegated }));
}

async function askAbout(session: Session, card: Action): Promise<Action> {
  const { desk, terminal } = session;
  const { id, revision } = card;
  terminal.note(await showCard(terminal, card));
  const prompt = terminal.t({
    en: "Approve? [y]es, [n]o, or Enter to decide later: ",
    zh: "是否批准？y 批准，n 拒绝，直接回车则稍后决定：",
  });
  for (;;) {
    const answer = (await terminal.question(prompt))?.toLowerCase();
    if (!answer) return card;
    if (/^(y|yes|是|批准)$/.test(answer)) return approve(session, id, revision);
    if (/^(n|no|否|拒绝)$/.test(answer)) return desk.decide(id, "decline", { revision });
  }
}

/** A decision that is refused must not hide the card, which may still be open, or may have been edited meanwhile. */
async function decideOne(session: Session, card: Action, yes: boolean): Promise<Action> {
  const { desk, terminal } = session;
  try {
    return await (yes ? approve(session, card.id, card.revision, true) : askAbout(session, card));
  } catch (thrown) {
    const error = desk.report(thrown);
    if (error.code !== "CONFLICT" && error.code !== "AUTHORIZATION_ERROR") throw new Refusal(error);
    terminal.note(error.message);
    const now = await desk.action(card.id);
    return !yes && now.state === "pending" && now.revision > card.revision
      ? decideOne(session, now, yes)
      : ended(session, now);
  }
}

/** Takes an action as far as this command may. `yes` approves its cards unread, but never one that somebody has edited. */
export async function resolve(session: Session, given: Action, yes = false): Promise<Action> {
  const mayDecide = ({ state, revision }: Action) =>
    state === "pending" && (yes ? revision === 1 : session.terminal.canAsk);
  const action = await (mayDecide(given) ? decideOne(session, given, yes) : ended(session, given));
  const cards = action.follow_ups.filter(mayDecide);
  for (const card of cards) await resolve(session, card, yes);
  return cards.length > 0 ? session.desk.action(action.id) : action;
}

/** As a repeat of the call would answer. */
export function answerFor({ desk }: Session, action: Action): Result {
  return answerOf(action, desk.report);
}

/** The commands that would take an action further. */
export function nextSteps(session: Session, action: Action): string[] {
  const { terminal, command } = session;
  const { id, state, revision } = action;
  const step = (en: string, zh: string, words: string) => `${terminal.t({ en, zh })} ${command(words)}`;
  const later = action.follow_ups.flatMap((next) => nextSteps(session, next));
  if (state === "pending") {
    return [
      step("Approve:", "批准：", `approvals approve ${id}${revision > 1 ? ` --revision ${revision}` : ""}`),
      step("Decline:", "拒绝：", `approvals decline ${id}`),
    ];
  }
  if (isHeld(action)) {
    const needsServer = { en: "Only a running server sends it.", zh: "只有服务器在运行，消息才会发出。" };
    return [terminal.t(needsServer), step("Cancel:", "取消：", `approvals decline ${id}`)];
  }
  if (state === "unknown" && !action.resent_as) {
    return [
      step("If it arrived:", "如已送达：", `approvals arrived ${id}`),
      step("If it did not:", "如未送达：", `approvals missed ${id}`),
      step("To send it again:", "如需重发：", `approvals resend ${id}`),
    ];
  }
  return [...(action.can_undo ? [step("Undo:", "撤销：", `undo ${id}`)] : []), ...later];
}

/** What a command that is left waiting says. At a terminal the card has just been shown. */
export async function waitingRemark(session: Session, cards: Action[], wasAsked: boolean): Promise<string> {
  const lines: string[] = [];
  for (const card of cards) {
    if (!wasAsked) lines.push(await showCard(session.terminal, card));
    lines.push(...nextSteps(session, card));
  }
  return lines.join("\n");
}
