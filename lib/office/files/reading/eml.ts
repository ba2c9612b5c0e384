import PostalMime, { type Address } from "postal-mime";
import { writeHtml } from "./html";
import { Outline, type Reading } from "./outline";
import { Unreadable } from "./problems";

function listOf(addresses: Address[] = []): string {
  return addresses
    .flatMap((entry) => entry.group ?? entry)
    .map(({ name, address }) => (name ? `${name} <${address}>` : address))
    .join(", ");
}

/** `asText` is the whole file in the encoding that it seems to have, for a mail that declares none. */
export async function readEml(bytes: Buffer, asText: string | null): Promise<Reading> {
  const isUnicode = asText !== null && [0xef, 0xfe, 0xff].includes(bytes[0]!);
  const source = isUnicode || (asText !== null && !/charset *=/i.test(asText)) ? asText : bytes;
  const mail = await PostalMime.parse(source).catch(() => null);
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
