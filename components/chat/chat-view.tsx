"use client";

import { ArrowDown } from "lucide-react";
import {
  memo,
  type ReactNode,
  useCallback,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { useTranslations } from "use-intl";
import { useStickToBottom } from "use-stick-to-bottom";
import { isToolPart } from "@/lib/agent/messages";
import type { ChatPage } from "@/lib/agent/chats";
import { stopTurn } from "@/lib/server-actions/chats";
import { useViewer } from "../shell/viewer";
import { IconButton } from "../ui/button";
import { Link } from "../ui/link";
import { ErrorNotice, Notice } from "../ui/notice";
import { useQuery } from "../ui/use-query";
import { useRequest } from "../ui/use-request";
import { AttachedFiles } from "./attached-files";
import { ChatContext, type ChatFacts } from "./chat-context";
import { ChatMenu } from "./chat-menu";
import { Composer } from "./composer";
import { pointAtCard } from "./point-at";
import { actionsOf, Reply } from "./reply";
import { sourcesIn } from "./sources";
import { type Exchange, type Send, useConversation } from "./use-conversation";
import { UserMessage } from "./user-message";
import { type Suggestible, Welcome } from "./welcome";

interface Props {
  chatId: string;
  /** Left out for a chat that has not begun. */
  page?: ChatPage;
  tasks?: ChatFacts["tasks"];
  welcome?: Suggestible;
  /** Stands in the chat's place until the first message. */
  today?: ReactNode;
}

interface TurnProps extends Exchange {
  chatId: string;
  isLast: boolean;
  onSend: Send;
}

/** Memoised, so that typing and streaming draw no earlier turn again. */
const Turn = memo(function Turn({ chatId, isLast, onSend, ...exchange }: TurnProps) {
  const t = useTranslations("chat");
  const { id, text, attachments, reply, isRunning, isUnsent } = exchange;
  return (
    <div data-last={isLast || undefined} className="space-y-4">
      <div className="space-y-1.5">
        {attachments && <AttachedFiles paths={attachments} />}
        {text && (
          <UserMessage
            text={text}
            hasActions={actionsOf(reply).length > 0}
            onEdit={
              isLast && !isRunning ? (edited) => onSend(edited, { attachments, replaces: id }) : undefined
            }
          />
        )}
      </div>
      {isUnsent ? (
        <p className="text-right text-xs text-warn">{t("unsent")}</p>
      ) : (
        <Reply {...{ chatId, exchange, isLast, onSend }} />
      )}
    </div>
  );
});

function ModeLine(): ReactNode {
  const t = useTranslations("chat");
  const { hasModel, isAdmin } = useViewer();
  if (hasModel) return null;
  return (
    <p className="text-center text-xs text-muted">
      {t("basicMode")}{" "}
      {isAdmin && (
        <Link href="/settings" className="link">
          {t("connectModel")}
        </Link>
      )}
    </p>
  );
}

export function ChatView({ chatId, page, tasks, welcome, today }: Props): ReactNode {
  const t = useTranslations("chat");
  const query = useQuery();
  const { exchanges, draft, setDraft, attachments, send, refusal } = useConversation(chatId, page);
  const { scrollRef, contentRef, isAtBottom, scrollToBottom, stopScroll } = useStickToBottom({
    initial: "instant",
    resize: "instant",
  });
  const stopping = useRequest();
  const [hint, setHint] = useState<ReturnType<typeof pointAtCard>>(null);
  const facts = useMemo(
    () => ({
      tasks: tasks ?? {},
      resends: page?.resends ?? [],
      sources: sourcesIn(page?.messages.flatMap(({ parts }) => parts) ?? []),
    }),
    [tasks, page],
  );

  const latestSend = useRef(send);
  useEffect(() => void (latestSend.current = send));
  const onSend = useCallback<Send>(
    (text, more) => {
      const pointer = more ? null : pointAtCard(text, contentRef.current!);
      setHint(pointer);
      if (pointer) return;
      latestSend.current(text, more);
      void scrollToBottom("instant");
    },
    [contentRef, scrollToBottom],
  );

  // Earlier messages arrive above, and what was being read must stay where it was.
  const fromBottom = useRef<number>(undefined);
  const firstId = exchanges[0]?.id;
  useLayoutEffect(() => {
    if (fromBottom.current)
      scrollRef.current?.scrollTo(0, scrollRef.current.scrollHeight - fromBottom.current);
    fromBottom.current = undefined;
  }, [firstId, scrollRef]);

  const last = exchanges.at(-1);
  const showsToday = Boolean(today) && !last;
  const hasCalls = exchanges.some(({ reply }) => reply?.parts.some(isToolPart));
  const canStop = page && exchanges.some(({ isRunning, isUnsent }) => isRunning && !isUnsent);
  return (
    <div
      className="flex h-full flex-col"
      onClickCapture={() => setHint(null)}
      onDragOver={(event) => event.dataTransfer.types.includes("Files") && event.preventDefault()}
      onDrop={(event) => {
        if (event.dataTransfer.files.length === 0) return;
        event.preventDefault();
        attachments.add([...event.dataTransfer.files]);
      }}
    >
      <header
        hidden={showsToday}
        className={`flex h-11 shrink-0 items-center pr-2 pl-4 ${page ? "border-b border-line" : ""}`}
      >
        {page && <h1 className="min-w-0 flex-1 truncate font-medium">{page.title}</h1>}
        {page && <ChatMenu chat={page} canRepeat={page.state === "idle" && hasCalls} />}
      </header>

      {/* Today is read from its top, so it is kept out of the box that sticks to the bottom. */}
      {showsToday && (
        <div className="min-h-0 flex-1 overflow-y-auto">
          <div className="mx-auto max-w-3xl px-4">{today}</div>
        </div>
      )}
      <div ref={scrollRef} hidden={showsToday} className="min-h-0 flex-1 overflow-y-auto">
        <div
          ref={contentRef}
          // A form taller than the screen is filled in from its top.
          onFocus={({ target }) => target.matches("form :is(input, select, textarea)") && stopScroll()}
          className={`mx-auto max-w-3xl px-4 ${last ? "space-y-6 py-6" : "h-full"}`}
        >
          {!last && welcome && <Welcome {...welcome} onSend={onSend} />}
          {page?.next_before && (
            <Link
              href={query.href({ pages: String(Number(query.get("pages") || 1) + 1) })}
              replace
              scroll={false}
              onClick={() =>
                (fromBottom.current = scrollRef.current!.scrollHeight - scrollRef.current!.scrollTop)
              }
              className="button mx-auto flex w-fit"
            >
              {t("earlier")}
            </Link>
          )}
          <ChatContext value={facts}>
            {exchanges.map((exchange) => (
              <Turn
                key={exchange.id}
                {...exchange}
                chatId={chatId}
                isLast={exchange === last}
                onSend={onSend}
              />
            ))}
          </ChatContext>
        </div>
      </div>

      <div data-composer className="relative mx-auto w-full max-w-3xl space-y-2 px-4 pb-3 md:pb-4">
        {last && !isAtBottom && (
          <IconButton
            look="plain"
            icon={ArrowDown}
            label={t("toLatest")}
            className="absolute -top-11 left-1/2 -translate-x-1/2 rounded-full shadow"
            onClick={() => void scrollToBottom()}
          />
        )}
        {hint && (
          <Notice tone="accent" role="status">
            {t(hint)}
          </Notice>
        )}
        <ErrorNotice error={refusal ?? stopping.error} />
        <Composer
          draft={draft}
          onDraft={setDraft}
          attachments={attachments}
          onSend={onSend}
          onStop={canStop ? () => void stopping.run(() => stopTurn(chatId)) : undefined}
        />
        <ModeLine />
      </div>
      <p aria-live="polite" className="sr-only">
        {last && !last.isRunning && t(last.reply?.metadata?.state === "waiting" ? "cardReady" : "replyReady")}
      </p>
    </div>
  );
}
