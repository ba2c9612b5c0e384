"use client";

import { Inbox, SquarePen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { MessageList } from "@/lib/office/messages/search-messages";
import type { Action } from "@/lib/tools/results";
import { Button } from "../ui/button";
import { Link } from "../ui/link";
import { Empty, Page } from "../ui/page";
import { Pager } from "../ui/pager";
import { ComposeDialog } from "./compose-dialog";
import { MessageRow } from "./message-row";

interface Props {
  box: "received" | "sent";
  list: MessageList;
  sends: Action[];
}

export function InboxPage({ box, list: { messages, next_cursor }, sends }: Props): ReactNode {
  const t = useTranslations();
  const [isComposing, setComposing] = useState(false);
  const composeButton = (
    <Button look="primary" icon={SquarePen} onClick={() => setComposing(true)}>
      {t("inbox.compose")}
    </Button>
  );
  return (
    <Page title={t("nav.inbox")} actions={composeButton}>
      <div className="flex gap-5 border-b border-line">
        {(["received", "sent"] as const).map((name) => (
          <Link
            key={name}
            href={name === "sent" ? "/inbox?box=sent" : "/inbox"}
            aria-current={box === name || undefined}
            className="-mb-px border-b-2 border-transparent py-2 font-medium text-muted aria-[current]:border-accent aria-[current]:text-ink"
          >
            {t(`values.${name}`)}
          </Link>
        ))}
      </div>
      {messages.length === 0 ? (
        <Empty icon={Inbox} title={t("inbox.empty")} hint={t("inbox.emptyHint")} />
      ) : (
        <div className="card divide-y divide-line overflow-hidden">
          {messages.map((message) => (
            <MessageRow key={message.id} message={message} isSent={box === "sent"} />
          ))}
        </div>
      )}
      <Pager next={next_cursor} />
      {isComposing && (
        <ComposeDialog title={t("inbox.compose")} sends={sends} onClose={() => setComposing(false)} />
      )}
    </Page>
  );
}
