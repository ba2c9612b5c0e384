import { latestSends, officePage, read } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { MessagePage } from "@/components/inbox/message-page";
import type { Message } from "@/lib/office/messages/read-message";

export const generateMetadata = titled("inbox");

export default officePage(async (caller, { id }) => {
  const { message } = await read<{ message: Message }>(caller, "read_message", { id });
  return <MessagePage message={message} sends={await latestSends(caller)} />;
});
