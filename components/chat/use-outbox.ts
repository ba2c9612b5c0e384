"use client";

import { useEffect, useEffectEvent, useState } from "react";
import { flushSync } from "react-dom";
import type { ErrorBody } from "@/lib/platform/errors";
import type { Result } from "@/lib/tools/results";
import { useStored } from "../ui/use-stored";

const RETRY_AFTER_MS = 1000;

export interface Outgoing {
  id: string;
  text: string;
  attachments?: string[];
  replaces?: string;
}

interface Handlers {
  onAccepted(message: Outgoing, response: Response, abort: AbortController): void;
  onRefused(message: Outgoing, error: ErrorBody): void;
}

interface Outbox {
  waiting: Outgoing[];
  /** The first of them has been tried and did not get through. */
  isStuck: boolean;
  add: (message: Outgoing) => void;
}

/** Keeps each message, across reloads too, until the server has answered it. Its id makes every further try harmless. */
export function useOutbox(chatId: string, handlers: Handlers): Outbox {
  const [waiting, setWaiting] = useStored<Outgoing[]>(`outbox:${chatId}`);
  const [failures, setFailures] = useState(0);
  const first = waiting?.[0];

  const deliver = useEffectEvent(async (message: Outgoing, left: AbortSignal) => {
    const abort = new AbortController();
    try {
      const response = await fetch(`/api/v1/chats/${chatId}/messages`, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(message),
        signal: abort.signal,
      });
      // A proxy's error page is not JSON, and counts as no answer.
      const refusal = response.ok ? null : ((await response.json()) as Result).error;
      // After logging in again, the message is still here to send.
      if (response.status === 401) return;
      if (refusal) handlers.onRefused(message, refusal);
      else if (left.aborted) abort.abort();
      else handlers.onAccepted(message, response, abort);
      // In one render, or the message would vanish for a moment between the outbox and the chat.
      flushSync(() => {
        setFailures(0);
        setWaiting((all) => {
          const others = all?.filter(({ id }) => id !== message.id);
          return others?.length ? others : null;
        });
      });
    } catch {
      if (!left.aborted) setTimeout(() => setFailures((count) => count + 1), RETRY_AFTER_MS);
    }
  });

  useEffect(() => {
    if (!first) return;
    const left = new AbortController();
    void deliver(first, left.signal);
    return () => left.abort();
  }, [first, failures]);

  return {
    waiting: waiting ?? [],
    isStuck: failures > 0,
    add: (message) => setWaiting((all) => [...(all ?? []), message]),
  };
}
