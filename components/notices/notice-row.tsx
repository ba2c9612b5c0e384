"use client";

import { Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { noticeHref } from "@/lib/office/notices/kinds";
import type { Notice } from "@/lib/office/notices/notice";
import { useDates } from "../shell/viewer";
import { IconButton } from "../ui/button";
import { Link } from "../ui/link";
import { ErrorNotice } from "../ui/notice";
import { useApi } from "../ui/use-api";
import { KindIcon } from "./kind-icon";
import { SnoozeMenu } from "./snooze-menu";

const FOLDED = { lines: 12, characters: 900 };

function Text({ text }: { text: string }): ReactNode {
  const t = useTranslations("notices");
  const [isWhole, setWhole] = useState(false);
  const start = [...text.split("\n", FOLDED.lines).join("\n")].slice(0, FOLDED.characters).join("");
  return (
    <>
      <p className="mt-1 text-[13px] whitespace-pre-wrap">
        {isWhole || start === text ? text : `${start.trimEnd()} …`}
      </p>
      {start !== text && (
        <button
          type="button"
          aria-expanded={isWhole}
          className="cursor-pointer py-1 text-[13px] text-link"
          onClick={() => setWhole(!isWhole)}
        >
          {t(isWhole ? "less" : "more")}
        </button>
      )}
    </>
  );
}

export function NoticeRow({ notice }: { notice: Notice }): ReactNode {
  const t = useTranslations("notices");
  const { when } = useDates();
  const api = useApi("notices");
  const { id, kind, title, text, link, at, read, snoozed_until } = notice;
  const isUnread = !read && !snoozed_until;
  return (
    <li className="relative flex gap-3 py-3 pr-2 pl-5">
      {isUnread && (
        <span
          role="img"
          aria-label={t("unread")}
          className="absolute top-[19px] left-2 size-1.5 rounded-full bg-accent"
        />
      )}
      <KindIcon kind={kind} />
      <div className="min-w-0 flex-1 wrap-anywhere">
        <div className="flex">
          <div className="min-w-0 flex-1">
            <p className={isUnread ? "font-medium" : ""}>
              {link ? (
                <Link href={noticeHref(id)} className="link">
                  {title}
                </Link>
              ) : (
                title
              )}
            </p>
            <p className="text-xs text-muted">
              {snoozed_until ? t("snoozedUntil", { when: when(snoozed_until) }) : when(at)}
            </p>
          </div>
          {isUnread && (
            <IconButton
              icon={Check}
              label={t("markRead")}
              onClick={() => void api.call("POST", "read", { ids: [id] })}
            />
          )}
          <SnoozeMenu notice={notice} api={api} isCompact />
        </div>
        {text && !snoozed_until && <Text text={text} />}
        <ErrorNotice error={api.error} />
      </div>
    </li>
  );
}
