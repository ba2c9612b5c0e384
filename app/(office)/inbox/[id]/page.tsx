import { redirect } from "next/navigation";
import { officePage, ownAddresses, read } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { messageHref } from "@/components/inbox/boxes";
import { ThreadPage } from "@/components/inbox/thread/thread-page";
import type { Reading } from "@/lib/office/messages/read-message";

export const generateMetadata = titled("inbox");

export default officePage(async (caller, { id }) => {
  const { message, thread } = await read<Reading>(caller, "read_message", { id });
  if (message.folder === "drafts") redirect(messageHref(message));
  return <ThreadPage key={id} message={message} thread={thread} addresses={await ownAddresses(caller)} />;
});
