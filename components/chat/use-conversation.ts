"use client";

import { useRouter } from "next/navigation";
import { useMemo, useState } from "react";
import { v4 as uuid } from "uuid";
import type { ChatPage } from "@/lib/agent/chats";
import { type ChatMessage, replyId } from "@/lib/agent/messages";
import type { ErrorBody } from "@/lib/platform/errors";
import { useStored } from "../ui/use-stored";
import type { StreamedReply } from "./read-stream";
import { type Attachments, useAttachments } from "./use-attachments";
import { type Outgoing, useOutbox } from "./use-outbox";
import { useReplyStream } from "./use-reply-stream";

export interface Exchange {
  id: string;
  text: string;
  attachments?: string[];
  /** Undefined until the server has something. */
  reply: StreamedReply | undefined;
  isRunning: boolean;
  isUnsent: boolean;
}

/** Holds a new chat's id until the server has its first message, so that a reload finds that message again. */
export const UNACCEPTED_CHAT = "unaccepted-chat";

export type Send = (text: string, more?: Pick<Outgoing, "attachments" | "replaces">) => void;

interface Conversation {
  exchanges: Exchange[];
  draft: string;
  setDraft: (text: string) => void;
  attachments: Attachments;
  send: Send;
  refusal: ErrorBody | null;
}

function isUnfinished(reply: ChatMessage | undefined): boolean {
  const state = reply?.metadata?.state;
  return state === undefined || state === "queued" || state === "running";
}

function storedExchanges(page: ChatPage | undefined): Omit<Exchange, "isRunning" | "isUnsent">[] {
  const messages = page?.messages ?? [];
  return messages.flatMap(({ id, role, parts: [part, files] }, index) =>
    role === "user" && part?.type === "text"
      ? [
          {
            id,
            text: part.text,
            attachments: files?.type === "data-attachments" ? files.data.paths : undefined,
            reply: messages[index + 1],
          },
        ]
      : [],
  );
}

/** The server's copy of the chat is the truth. Laid over it are messages on their way and the reply that is streaming. */
export function useConversation(chatId: string, page: ChatPage | undefined): Conversation {
  const router = useRouter();
  const [, setUnaccepted] = useStored<string>(UNACCEPTED_CHAT);
  const [accepted, setAccepted] = useState<Outgoing[]>([]);
  const [refusal, setRefusal] = useState<ErrorBody | null>(null);
  const stored = useMemo(() => storedExchanges(page), [page]);
  const running = useMemo(() => {
    const exchange = stored.find(({ reply }) => isUnfinished(reply));
    return exchange && { messageId: exchange.id };
  }, [stored]);
  const { streamed, adopt, forget } = useReplyStream(chatId, running);

  const isNew = !page && accepted.length === 0;
  const [, restoreDraft] = useStored<string>(`draft:${isNew ? "new" : chatId}`);
  const [, restoreAttached] = useStored<string[]>(`attached:${isNew ? "new" : chatId}`);
  const outbox = useOutbox(chatId, {
    onAccepted(message, response, abort) {
      setAccepted((all) => [...all, message]);
      if (page) return adopt(response, abort);
      // The reply is joined once the chat has its address, so that a reload in the middle of it finds the chat.
      abort.abort();
      if (!isNew) return;
      setUnaccepted(null);
      router.replace(`/chat/${chatId}`);
      // A navigation keeps the layout as it was, and its list of chats has just grown.
      router.refresh();
    },
    onRefused({ text, attachments: paths = [] }, error) {
      restoreAttached((attached) =>
        paths.length > 0 ? [...new Set([...paths, ...(attached ?? [])])] : attached,
      );
      setRefusal(error);
      restoreDraft((typed) => (typed ? `${text}\n${typed}` : text));
    },
  });

  // Once the server's copy has caught up, the local ones go, or they would hide a later Retry or approval.
  if (streamed && stored.some(({ reply }) => reply?.id === streamed.id && !isUnfinished(reply))) forget();
  const storedIds = new Set(stored.map(({ id }) => id));
  if (accepted.some(({ id }) => storedIds.has(id)))
    setAccepted(accepted.filter(({ id }) => !storedIds.has(id)));
  const local = [...accepted, ...outbox.waiting].filter(({ id }) => !storedIds.has(id));
  // What is typed after a new chat's first message is already that chat's draft.
  const draftName = page || local.length > 0 ? chatId : "new";
  const [draft, setDraft] = useStored<string>(`draft:${draftName}`);
  const attachments = useAttachments(draftName);

  const exchanges = [
    ...stored,
    ...local.map(({ id, text, attachments }) => ({ id, text, attachments, reply: undefined })),
  ].map(({ id, text, attachments, reply: known }) => {
    const reply = streamed?.id === replyId(id) ? streamed : known;
    return {
      id,
      text,
      attachments,
      reply,
      isRunning: isUnfinished(reply),
      isUnsent: outbox.isStuck && outbox.waiting.some((sent) => sent.id === id),
    };
  });

  return {
    exchanges,
    refusal,
    attachments,
    draft: draft ?? "",
    setDraft: (text) => setDraft(text || null),
    send(text, more) {
      setRefusal(null);
      if (isNew) setUnaccepted(chatId);
      outbox.add({ id: uuid(), text, ...more });
    },
  };
}
