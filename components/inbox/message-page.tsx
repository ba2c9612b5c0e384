"use client";

import { Reply } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useTranslations } from "use-intl";
import type { Message } from "@/lib/office/messages/read-message";
import type { Person } from "@/lib/office/people/person";
import { markMessages } from "@/lib/server-actions/tools";
import type { Action } from "@/lib/tools/results";
import { useDates, useViewer } from "../shell/viewer";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Link } from "../ui/link";
import { Page } from "../ui/page";
import { ComposeDialog } from "./compose-dialog";

const names = (people: Person[]) => people.map(({ name }) => name).join(", ");

export function MessagePage({ message, sends }: { message: Message; sends: Action[] }): ReactNode {
  const t = useTranslations();
  const { when } = useDates();
  const [isReplying, setReplying] = useState(false);
  const { id, from, to, cc, subject, content, link, sent_at, unread, sample } = message;
  const answerTo = from.email === useViewer().email ? to : [from];
  useEffect(() => {
    if (unread) void markMessages([id], false);
  }, [id, unread]);

  const replyButton = (
    <Button icon={Reply} onClick={() => setReplying(true)}>
      {t("inbox.reply")}
    </Button>
  );
  return (
    <Page title={subject ?? from.name} actions={message.channel !== "group" && replyButton}>
      <article className="card space-y-4 px-5 py-4 wrap-anywhere">
        <header>
          <div className="flex flex-wrap items-center gap-x-2">
            <span className="font-medium">{from.name}</span>
            <span className="text-[13px] text-muted">{from.email}</span>
            {sample && <Badge>{t("common.sample")}</Badge>}
          </div>
          <p className="text-[13px] text-muted">
            {[
              t("inbox.to", { names: names(to) }),
              cc.length > 0 && t("inbox.cc", { names: names(cc) }),
              when(sent_at),
            ]
              .filter(Boolean)
              .join(" · ")}
          </p>
        </header>
        <p className="leading-relaxed whitespace-pre-wrap">{content}</p>
        {link && (
          <Link href={link} className="button">
            {t(link.startsWith("/tasks") ? "inbox.openTasks" : "inbox.openEvent")}
          </Link>
        )}
      </article>
      {isReplying && (
        <ComposeDialog
          title={t("inbox.reply")}
          given={{ to_user: answerTo.map(({ email }) => email), reply_to_id: id }}
          sends={sends}
          onClose={() => setReplying(false)}
        />
      )}
    </Page>
  );
}
