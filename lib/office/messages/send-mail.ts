import { isAppError } from "@/lib/platform/errors";
import type { OpenContext, SendOutcome } from "@/lib/tools/define";
import { endpointOf } from "./accounts/login";
import { composeMail } from "./compose-mail";
import { type Delivery, notSent } from "./delivery";
import { type MailHeaders, recipientsOf, type Written } from "./file-message";
import { handOver, ownServer, type SmtpServer, teamServer } from "./smtp";

const UNREADABLE = {
  en: "the mail could not be put together. An attachment may have been removed.",
  zh: "无法生成邮件，附件可能已被删除。",
};

/** The card named a sender, so no other account or server ever stands in for it. */
async function serverFor(
  { accountId }: MailHeaders,
  { platform, config }: OpenContext,
): Promise<SmtpServer | null> {
  if (accountId) return ownServer(await endpointOf(platform, accountId, "smtp"));
  return config.mail.smtp_url ? teamServer(config.mail.smtp_url) : null;
}

export async function sendMail(written: Written, context: OpenContext): Promise<SendOutcome<Delivery>> {
  const { db, user, now, signal } = context;
  const headers = written.mail!;
  let server: SmtpServer | null;
  let raw: Buffer;
  try {
    server = await serverFor(headers, context);
    raw = await composeMail(
      db,
      { ...written, ...headers, date: now, replyTo: headers.accountId ? undefined : user },
      "recipients",
    );
  } catch (error) {
    return { failure: notSent(isAppError(error) ? error.text : UNREADABLE, error) };
  }
  if (!server)
    return { failure: notSent({ en: "no mail server is set up here.", zh: "此处未设置邮件服务器。" }) };
  return handOver(
    server,
    { from: headers.from.email, to: recipientsOf(written).map(({ email }) => email) },
    raw,
    signal,
  );
}
