// Mail put straight into a mailbox, for tests of how it is shown.
import { stageContent } from "@/lib/office/files/content";
import { addMessages, type NewMessage } from "@/lib/office/messages/store";
import { newId } from "@/lib/platform/ids";
import type { User } from "@/lib/platform/auth/user";
import type { Platform } from "@/lib/platform/services";

export const PIXEL = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

export type Arrival = Partial<NewMessage> & {
  files?: { name: string; type: string; bytes: Buffer; cid?: string }[];
};

/** Gives the message's id. */
export async function arrive(platform: Platform, user: User, { files = [], ...given }: Arrival) {
  const attachments: NewMessage["attachments"] = [];
  for (const { bytes, ...file } of files)
    attachments.push({
      ...file,
      size: bytes.length,
      contentId: await stageContent(platform, user, file.name, bytes),
    });
  const message: NewMessage = {
    ...{ id: newId(), channel: "email", folder: "inbox", isSent: false, unread: true, sentAt: new Date() },
    ...{ from: { name: "Bo Lind", email: "bo@partner.example" }, to: [user], cc: [], attachments },
    ...{ subject: "Hello", content: "Hello.", isBulk: false, expectsReply: true, ...given },
  };
  await platform.db.$transaction((tx) => addMessages(tx, user.id, [message]));
  return message.id;
}

/** Every way that we know for a mail to run code, or to call `elsewhere` by itself. */
export function hostileHtml(elsewhere: string) {
  return `<html><head><title>Unseen</title><base href="${elsewhere}/base/">
    <meta http-equiv="refresh" content="0;url=${elsewhere}/refresh">
    ${["stylesheet", "prefetch", "preconnect", "dns-prefetch", "icon"].map((rel) => `<link rel="${rel}" href="${elsewhere}/${rel}">`).join("")}
    <style>@import "${elsewhere}/import"; @IMPORT url(${elsewhere}/import2);
      @font-face { font-family: spy; src: url(${elsewhere}/font) } p { font-family: spy; cursor: URL( '${elsewhere}/cursor' ), auto }
      h1 { background: image-set("${elsewhere}/set" 1x) } html, body, h1 { min-height: 100vh }</style>
    <script src="${elsewhere}/script"></script><script>parent.ran = true</script></head>
    <body background="${elsewhere}/body" onload="parent.ran = true"><h1>You have won</h1>
    <img src="${elsewhere}/img" alt="Prize <b>" onerror="parent.ran = true"><img srcset="${elsewhere}/srcset 1x">
    <image src="${elsewhere}/image"><img src="/api/v1/contacts.vcf"><img src="data:image/svg+xml,<svg/>">
    <img src="cid:logo%40spy" alt="Logo" srcset="${elsewhere}/beside 1x" name="body">
    <picture><source srcset="${elsewhere}/source"></picture><video poster="${elsewhere}/poster" src="${elsewhere}/video" autoplay></video>
    <table background="${elsewhere}/table"><tr><td style="background: #eee url(&quot;${elsewhere}/cell&quot;)">Cell</td></tr></table>
    <p style="background: \\75rl(/escaped)">Escaped</p>
    <iframe src="${elsewhere}/iframe"></iframe><object data="${elsewhere}/object"></object><embed src="${elsewhere}/embed">
    <form action="${elsewhere}/form"><input type="image" src="${elsewhere}/input"><button>Claim</button></form>
    <svg><image href="${elsewhere}/svg"/><style></style><img src=x onerror="parent.ran = true"></svg>
    <noscript><p title="</noscript><img src=x onerror='parent.ran = true'>">Hidden</p></noscript>
    <a href="java&#9;script:parent.ran = true">Script</a> <a href="/settings">Ours</a>
    <a href="${elsewhere}/clicked" target="_top" ping="${elsewhere}/ping" rel="opener">Details</a></body></html>`;
}
