"use client";

import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useVisible } from "../shell/use-visible";
import { readStream, type StreamedReply } from "./read-stream";

const REJOIN_AFTER_MS = 500;
/** Of the browser's six connections to a server, all tabs together may hold this many to watch replies. */
const SLOTS = [1, 2, 3];

/** A tab that finds no free slot shows the reply when it has ended. Locks exist only on https and localhost. */
async function inFreeSlot(work: () => Promise<void>): Promise<void> {
  if (!navigator.locks) return work();
  for (const slot of SLOTS) {
    const didRun = await navigator.locks.request(
      `deskhand-stream-${slot}`,
      { ifAvailable: true },
      async (lock) => {
        if (lock) await work();
        return lock !== null;
      },
    );
    if (didRun) return;
  }
}

interface ReplyStream {
  streamed: StreamedReply | undefined;
  /** Hands over the stream that answered a posted message. */
  adopt: (response: Response, abort: AbortController) => void;
  forget: () => void;
}

/** Follows the turn that the server says is running, joining it again whenever its stream breaks. */
export function useReplyStream(chatId: string, running: { messageId: string } | undefined): ReplyStream {
  const router = useRouter();
  const isVisible = useVisible();
  const [streamed, setStreamed] = useState<StreamedReply>();
  const [breaks, setBreaks] = useState(0);
  const open = useRef<AbortController>(undefined);

  async function follow(abort: AbortController, read: () => Promise<boolean>): Promise<void> {
    open.current = abort;
    const hasEnded = await read().catch(() => false);
    if (open.current === abort) open.current = undefined;
    if (abort.signal.aborted) return;
    if (hasEnded) router.refresh();
    else setTimeout(() => setBreaks((count) => count + 1), REJOIN_AFTER_MS);
  }

  const join = useEffectEvent((messageId: string) => {
    const abort = new AbortController();
    void follow(abort, async () => {
      let hasEnded = false;
      await inFreeSlot(async () => {
        const response = await fetch(`/api/v1/chats/${chatId}/stream?message_id=${messageId}`, {
          signal: abort.signal,
        });
        hasEnded = response.status === 200 && (await readStream(response, setStreamed));
      });
      return hasEnded;
    });
  });

  useEffect(() => {
    if (!isVisible) return;
    return () => {
      open.current?.abort();
      open.current = undefined;
    };
  }, [isVisible]);

  // `running` is a new object with each answer from the server, which is when to look again.
  useEffect(() => {
    if (running && isVisible && !open.current) join(running.messageId);
  }, [running, isVisible, breaks]);

  function adopt(response: Response, abort: AbortController): void {
    if (open.current || document.hidden) abort.abort();
    else void follow(abort, () => readStream(response, setStreamed));
  }

  return { streamed, adopt, forget: () => setStreamed(undefined) };
}
