import { latestSends, officePage, read } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { InboxPage } from "@/components/inbox/inbox-page";
import type { MessageList } from "@/lib/office/messages/search-messages";

export const generateMetadata = titled("inbox");

export default officePage(async (caller, query) => {
  const box = query.box === "sent" ? "sent" : "received";
  const list = await read<MessageList>(caller, "search_messages", { box, cursor: query.cursor, limit: 50 });
  return <InboxPage box={box} list={list} sends={await latestSends(caller)} />;
});
