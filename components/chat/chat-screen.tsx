"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import { v4 as uuid } from "uuid";
import { useStored } from "../ui/use-stored";
import { ChatView } from "./chat-view";
import { UNACCEPTED_CHAT } from "./use-conversation";

/** A new chat has its id from the start, so it stays mounted, caret and all, when its first message gives it an address. */
export function ChatScreen(props: Omit<ComponentProps<typeof ChatView>, "chatId">): ReactNode {
  const storedId = props.page?.id;
  const [unacceptedId] = useStored<string>(UNACCEPTED_CHAT);
  const [freshId, setFreshId] = useState(() => uuid());
  if (storedId === freshId) setFreshId(uuid());
  else if (!storedId && unacceptedId && unacceptedId !== freshId) setFreshId(unacceptedId);
  const chatId = storedId ?? freshId;
  return <ChatView key={chatId} chatId={chatId} {...props} />;
}
