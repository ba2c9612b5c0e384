"use client";

import { MessageSquare } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { ChatList } from "@/lib/agent/chats";
import { Link } from "../ui/link";
import { Empty, Page } from "../ui/page";
import { Pager } from "../ui/pager";
import { SearchBox } from "../ui/search-box";
import { useQuery } from "../ui/use-query";
import { ChatMenu } from "./chat-menu";

export function ChatsPage({ list: { chats, next_cursor } }: { list: ChatList }): ReactNode {
  const t = useTranslations();
  const absence = useQuery().get("q") ? "noMatch" : "empty";
  return (
    <Page title={t("nav.chats")}>
      <SearchBox label={t("nav.searchChats")} autoFocus />
      {chats.length === 0 ? (
        <Empty icon={MessageSquare} title={t(`chats.${absence}`)} hint={t(`chats.${absence}Hint`)} />
      ) : (
        <ul className="card divide-y divide-line">
          {chats.map((chat) => (
            <li key={chat.id} className="flex items-center pr-2">
              <Link href={`/chat/${chat.id}`} className="min-w-0 flex-1 truncate px-4 py-3 hover:text-link">
                {chat.title}
              </Link>
              <ChatMenu chat={chat} />
            </li>
          ))}
        </ul>
      )}
      <Pager next={next_cursor} />
    </Page>
  );
}
