import PostalMime, { type Address } from "postal-mime";
import { decodeText } from "@/lib/platform/decode-text";
import type { Locale } from "@/lib/platform/i18n";
import { writeHtml } from "./html";
import { Outline, type Reading } from "./outline";
import { Unreadable } from "./problems";

const BLANK_LINE = /\r?\n\r?\n|$/;

function listOf(addresses: Address[] = []): string {
  return addresses
    .flatMap((entry) => entry.group ?? entry)
    .map(({ name, address }) => (name ? `${name} <${address}>` : address))
    .join(", ");
}

/** Headers cannot declare an encoding, and some mails declare none at all. There, what the file seems to have holds. */
function withKnownEncoding(bytes: Buffer, asText: string | null): Buffer | string {
  if (asText === null) return bytes;
  const hasByteOrderMark = [0xef, 0xfe, 0xff].includes(bytes[0]!);
  if (hasByteOrderMark || !/charset *=/i.test(asText)) return asText;
  const headers = asText.slice(0, asText.search(BLANK_LINE));
  return Buffer.concat([Buffer.from(headers), bytes.subarray(bytes.toString("latin1").search(BLANK_LINE))]);
}

export async function readEml(bytes: Buffer, locale: Locale): Promise<Reading> {
  const mail = await PostalMime.parse(withKnownEncoding(bytes, decodeText(bytes, locale))).catch(() => null);
  if (!mail || !(mail.from || mail.subject || mail.to || mail.text || mail.html))
    throw new Unreadable("damaged");

  const outline = new Outline();
  outline.paragraph(mail.subject ?? "", 1);
  const headers = {
    From: listOf(mail.from && [mail.from]),
    To: listOf(mail.to),
    Cc: listOf(mail.cc),
    Date: mail.headers.find(({ key }) => key === "date")?.value,
    Attachments: mail.attachments.flatMap(({ filename }) => filename ?? []).join(", "),
  };
  const lines = Object.entries(headers).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
  outline.paragraph(lines.join("\n"));
  if (mail.text?.trim()) outline.paragraph(mail.text);
  else writeHtml(outline, mail.html ?? "");
  return outline;
}
