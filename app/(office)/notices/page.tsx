import { officePage } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { NoticesPage } from "@/components/notices/notices-page";
import type { ReminderList } from "@/lib/office/notices/list-reminders";
import { runtime } from "@/lib/shared-runtime";

export const generateMetadata = titled("notices");

export default officePage(async (caller, { cursor }) => {
  const { notices, noticeSettings, callTool } = runtime();
  // The page does without them if the tool is turned off.
  const { data } = await callTool<ReminderList>(caller, "list_reminders", {});
  return (
    <NoticesPage
      list={await notices.list(caller.user, { cursor })}
      reminders={data?.reminders ?? []}
      problem={(await noticeSettings.view(caller.user)).problem}
    />
  );
});
