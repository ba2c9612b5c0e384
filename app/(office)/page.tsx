import { officePage } from "@/app/_pages/office-page";
import { ChatView } from "@/components/chat/chat-view";
import { runtime } from "@/lib/shared-runtime";

export default officePage(async ({ user }) => {
  const { sampleOffice } = runtime();
  return <ChatView welcome={{ sampleColleague: await sampleOffice.colleagueOf(user) }} />;
});
