"use client";

import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { useTranslations } from "use-intl";
import { decide } from "@/lib/server-actions/tools";
import { type Action, isInFlight, type Result } from "@/lib/tools/results";
import { ActionCard } from "../approvals/action-card";
import { useToast } from "../shell/toasts";
import { useViewer } from "../shell/viewer";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { useRequest } from "../ui/use-request";

const MAIL_POLL_MS = 1500;

interface Props {
  action: Action;
  /** For a change that sends nothing yet. */
  words?: { title: string; back: string };
  /** The first call says whether the change was made. */
  onSettled: (isMade: boolean) => void;
  onClose: () => void;
}

/** The action as it stands, or the one made again in its place. Undefined if the server cannot be reached. */
async function latest(id: string): Promise<Action | undefined> {
  const action = await fetch(`/api/v1/actions/${id}`)
    .then(async (response) => ((await response.json()) as Result<{ action: Action }>).data?.action)
    .catch(() => undefined);
  return action?.resent_as ? latest(action.resent_as) : action;
}

/** Waits for the action's mails to end. */
async function hasLostMail(id: string): Promise<boolean> {
  const mails = (await latest(id))?.follow_ups ?? [];
  if (!mails.some(({ state }) => isInFlight(state)))
    return mails.some(({ state, resent_as }) => ["failed", "unknown"].includes(state) && !resent_as);
  await new Promise((resolve) => setTimeout(resolve, MAIL_POLL_MS));
  return hasLostMail(id);
}

/** The card of a change that tells other people, and then of its mails. Leaving it undecided declines it. */
export function SendDialog({ action: given, words, onSettled, onClose }: Props): ReactNode {
  const t = useTranslations("calendar");
  const toast = useToast();
  const viewer = useViewer();
  const { busy, run } = useRequest();
  const [action, setAction] = useState(given);
  const { id, state } = action;
  const isPending = state === "pending";

  const show = useEffectEvent((now: Action | undefined) => {
    if (!now || (now.id === id && now.sequence < action.sequence)) return;
    setAction(now);
    if (now.state === "succeeded" || now.state === "declined") onSettled(now.state === "succeeded");
    if (now.state === "declined") onClose();
  });
  // Every decision and every mail redraws the page, which brings a new viewer.
  useEffect(() => {
    let isNewest = true;
    void latest(id).then((now) => isNewest && show(now));
    return () => void (isNewest = false);
  }, [id, viewer]);

  const decline = useEffectEvent(() => {
    navigator.sendBeacon(`/api/v1/actions/${id}/decline`, "{}");
  });
  useEffect(() => {
    if (!isPending) return;
    const leaving = new AbortController();
    for (const type of ["pagehide", "popstate"]) addEventListener(type, () => decline(), leaving);
    return () => leaving.abort();
  }, [isPending]);

  // A mail can fail after the card has gone.
  const lostMail = t("mailFailed");
  useEffect(
    () => () => void hasLostMail(id).then((isLost) => isLost && toast({ text: lostMail })),
    [id, toast, lostMail],
  );

  async function close(): Promise<void> {
    // Send may have been pressed a moment ago. Then this is refused, and the ledger says how it ended.
    const answer = isPending ? await run(() => decide(id, "decline")) : undefined;
    if (answer === null) return;
    onSettled((answer?.error ? await latest(id) : action)?.state === "succeeded");
    onClose();
  }

  return (
    <Dialog title={words?.title ?? t(isPending ? "review" : "outcome")} onClose={() => void close()}>
      <ActionCard key={id} action={action} isInDialog />
      <Button look={isPending ? "quiet" : "plain"} busy={busy} className="mt-3" onClick={() => void close()}>
        {isPending ? (words?.back ?? t("back")) : t("done")}
      </Button>
    </Dialog>
  );
}
