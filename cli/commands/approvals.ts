import { isToolPart } from "@/lib/agent/messages";
import { AppError } from "@/lib/platform/errors";
import { type Action, failure, success } from "@/lib/tools/results";
import type { Session } from "../desk/session";
import { gistOf, receiptOf, showCard, stateOf } from "../terminal/show-action";
import { showData, splitPaging } from "../terminal/show-data";
import type { Outcome } from "../terminal/terminal";
import { answerFor, approve, nextSteps, waitingRemark } from "./cards";
import { followRun, runStartedBy, standingOf } from "./follow-run";
import { TurnView } from "./follow-turn";

/** Whole cards, since a line cannot show what would be approved. */
export async function listCards(session: Session): Promise<Outcome> {
  const { desk, terminal, command } = session;
  const page = await desk.actions({ state: "pending", limit: "500" });
  const cards = await Promise.all(page.actions.map((card) => showCard(terminal, card)));
  const how = command("approvals approve ID [--revision N] | decline ID");
  const remark = terminal.t(
    page.total === 0
      ? { en: "Nothing is waiting.", zh: "没有待批准的事项。" }
      : { en: `Decide with: ${how}`, zh: `处理方式：${how}` },
  );
  return { result: success(page), text: cards.join("\n\n"), remark };
}

export async function listActions(
  { desk, terminal }: Session,
  { state, tool, limit, cursor }: Record<string, string | undefined>,
): Promise<Outcome> {
  const page = await desk.actions({ state, tool, limit, cursor });
  const rows = page.actions.map((action) => ({
    id: action.id,
    what: gistOf(action.preview),
    state: stateOf(terminal, action),
    at: action.created_at,
    surface: action.surface,
  }));
  return {
    result: success(page),
    text: await showData(terminal, rows),
    remark: splitPaging(terminal, page).remark,
  };
}

export async function showAction(session: Session, id: string): Promise<Outcome> {
  const action = await session.desk.action(id);
  const remark = [action.error?.message, ...nextSteps(session, action)].filter(Boolean).join("\n");
  return { result: success({ action }), text: await showCard(session.terminal, action), remark };
}

/** The turn that waits for this card, if it is still its chat's newest. */
async function turnWaitingFor(session: Session, { id, chat_id: chatId, state }: Action) {
  if (!chatId || state !== "pending") return undefined;
  const { messages } = await session.desk.chat(chatId);
  const reply = messages.at(-1);
  const holdsCard = reply?.parts.some((part) => isToolPart(part) && part.output?.action?.id === id);
  if (!holdsCard || reply!.metadata?.state !== "waiting") return undefined;
  return { view: new TurnView(session, chatId, messages.at(-2)!.id), reply: reply! };
}

/** Makes a decision, and stays for the turn or the run that it wakes. The outcome is the decision's own. */
async function decide(
  session: Session,
  card: Action,
  decision: () => Promise<Action>,
  wantsEffect = false,
): Promise<Outcome> {
  const { desk, terminal } = session;
  const turn = await turnWaitingFor(session, card);
  const seen = card.run_id && card.state !== "succeeded" ? await desk.run(card.run_id) : undefined;
  const action = await decision();
  const answer = wantsEffect ? answerFor(session, action) : undefined;
  terminal.print(receiptOf(terminal, action));
  const remarks = [answer?.error?.message, ...nextSteps(session, action)];
  if (turn) {
    turn.view.skip(turn.reply, action);
    const { problem } = await turn.view.follow();
    const { cards } = turn.view;
    remarks.push(problem?.message, cards[0] && (await waitingRemark(session, cards, terminal.canAsk)));
    remarks.push(...turn.view.unfinishedRuns.map(({ remark }) => remark));
  }
  const runId = seen?.run_id ?? (!turn && runStartedBy(action));
  if (runId)
    remarks.push(
      (await standingOf(session, await followRun(session, runId, { seen }), terminal.canAsk)).remark,
    );
  return {
    result: answer?.error ? answer : { ...success({ action }), action },
    remark: remarks.filter(Boolean).join("\n"),
  };
}

export async function approveCard(
  session: Session,
  id: string,
  { revision }: { revision?: number },
): Promise<Outcome> {
  const { desk, terminal } = session;
  const card = await desk.action(id);
  if (card.state === "pending" && card.revision > 1 && revision === undefined) {
    const text = {
      en: `This card was edited, so nothing was done. Read it, then approve it with --revision ${card.revision}.`,
      zh: `此卡片被修改过，未做任何操作。请先查看，再加上 --revision ${card.revision} 批准。`,
    };
    const error = desk.report(new AppError("CONFLICT", text, { field: "revision" }));
    return {
      result: { ...failure(error), action: card },
      remark: `${await showCard(terminal, card)}\n${error.message}`,
    };
  }
  return decide(session, card, () => approve(session, card.id, revision ?? card.revision), true);
}

export async function applyVerb(
  session: Session,
  verb: "decline" | "undo" | "arrived" | "missed" | "resend",
  id: string,
  body: object = {},
): Promise<Outcome> {
  const { desk } = session;
  const card = await desk.action(id);
  return decide(session, card, () => desk.decide(card.id, verb, body));
}
