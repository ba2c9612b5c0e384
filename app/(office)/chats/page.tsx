import { officePage } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { ChatsPage } from "@/components/chat/chats-page";
import { runtime } from "@/lib/shared-runtime";

export const generateMetadata = titled("chats");

export default officePage(async ({ user }, { q, cursor }) => (
  <ChatsPage
    list={await runtime().chats.list(user, { query: q, cursor: cursor?.match(/^\d{1,9}$/)?.[0], limit: 50 })}
  />
));
