import { redirect } from "next/navigation";
import { officePage } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { listsThreads, PAGE_SIZE, viewOf } from "@/components/inbox/boxes";
import { InboxPage } from "@/components/inbox/inbox-page";
import { toRow } from "@/components/inbox/row";
import { Scheduled } from "@/components/inbox/scheduled";
import { MailStatus } from "@/components/mail-accounts/mail-status";
import type { ThreadList } from "@/lib/office/messages/list-threads";
import { runtime } from "@/lib/shared-runtime";

export const generateMetadata = titled("inbox");

export default officePage(async (caller, query) => {
  const { activity, callTool, inbox, mailAccounts } = runtime();
  const { view, filter } = viewOf(query);
  const { cursor } = query;
  const { data, error } = await callTool<ThreadList>(caller, "list_threads", {
    ...filter,
    cursor,
    limit: PAGE_SIZE,
  });
  // The last page has been emptied.
  if (cursor && data?.threads.length === 0)
    redirect(`/inbox?${new URLSearchParams({ box: query.box ?? "inbox", q: query.q ?? "" })}`);
  const rows = (data?.threads ?? []).map(({ message, count, unread_count }) =>
    toRow(message, count, message.unread || (listsThreads(view) && view !== "trash" && unread_count > 0)),
  );
  const accounts = await mailAccounts.list(caller.user);
  return (
    <InboxPage
      {...{ view, rows, error }}
      total={data?.total ?? 0}
      unread={await inbox.countUnread(caller.user)}
      addresses={accounts.map(({ email }) => email)}
      status={
        <>
          <MailStatus accounts={accounts} />
          <Scheduled held={await activity.held(caller.user)} />
        </>
      }
    />
  );
});
