"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { FileInfo } from "@/lib/office/files/file";
import type { ThreadList } from "@/lib/office/messages/list-threads";
import type { Reading } from "@/lib/office/messages/read-message";
import type { MessageList } from "@/lib/office/messages/search-messages";
import type { Action } from "@/lib/tools/results";
import { PreviewBody } from "../approvals/preview-body";
import type { Cards } from "../chat/cards";
import { ListCard } from "../chat/list-card";
import { readerHref } from "../files/links";
import { Link } from "../ui/link";
import { DraftLink } from "./draft-link";
import { LookalikeNotice } from "./lookalike-notice";
import { MessageRow } from "./message-row";
import { type Row, toRow } from "./row";

function Rows({ tool, rows, total }: { tool: string; rows: Row[]; total: number }): ReactNode {
  const t = useTranslations("inbox");
  return (
    <ListCard tool={tool} title={t("title")} items={rows} total={total} empty={t("noMatch")}>
      {(shown) => shown.map((row) => <MessageRow key={row.id} row={row} showsFolder />)}
    </ListCard>
  );
}

function Found({ tool, data: { messages, total } }: { tool: string; data: MessageList }): ReactNode {
  return <Rows tool={tool} rows={messages.map((message) => toRow(message))} total={total} />;
}

function Threads({ tool, data: { threads, total } }: { tool: string; data: ThreadList }): ReactNode {
  return <Rows tool={tool} rows={threads.map(({ message, count }) => toRow(message, count))} total={total} />;
}

function Read({ title, data: { message, thread } }: { title: string; data: Reading }): ReactNode {
  const files = message.attachments.filter(({ inline }) => !inline).map(({ name }) => name);
  return (
    <section aria-label={title} className="card overflow-hidden">
      <MessageRow
        row={{ ...toRow(message, thread.length), snippet: message.subject ? "" : message.snippet }}
        showsFolder
      />
      <div className="space-y-2 border-t border-line px-4 py-2.5 text-[13px] wrap-anywhere">
        <LookalikeNotice message={message} />
        <p className="line-clamp-6 whitespace-pre-line">
          {message.content.slice(0, 1000).replace(/\n\s*\n/g, "\n")}
        </p>
        {files.length > 0 && <p className="truncate text-muted">{files.join(" · ")}</p>}
      </div>
    </section>
  );
}

function Drafted({ action }: { action: Action }): ReactNode {
  return (
    <>
      <PreviewBody preview={action.preview} />
      <DraftLink action={action} />
    </>
  );
}

function Saved({ action }: { action: Action }): ReactNode {
  const { path } = action.result as FileInfo;
  return (
    <Link href={readerHref(path)} className="link w-fit wrap-anywhere">
      {path}
    </Link>
  );
}

// A send or a move keeps its plan as its receipt, since that shows who got what, or which messages went.
export const INBOX_CARDS: Cards = {
  results: { search_messages: Found, list_threads: Threads, read_message: Read },
  receipts: { draft_message: Drafted, save_attachment: Saved },
};
