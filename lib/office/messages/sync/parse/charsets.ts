// Bytes of a mail as text, whether or not it tells the truth about its character set.
import { isAscii, isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import PostalMime, { type Email } from "postal-mime";
import { decodeText } from "@/lib/platform/decode-text";
import type { Locale } from "@/lib/platform/i18n";

/** Mail that says GB2312 or GBK often holds characters that only their successor has. */
const CHINESE = /^(x-)?(gb|cp936|euc-cn)/;
/** What programs write when they do not know. */
const DEFAULTS = /^(utf-?8|(us-)?ascii|iso-?8859-1|latin-?1)$/;

/** Western text has its accented letters one at a time. */
function isInPairs(bytes: Buffer): boolean {
  return !/[\x80-\xff]/.test(bytes.toString("latin1").replace(/[\xa1-\xf7][\xa1-\xfe]/g, ""));
}

export function decodeCharset(bytes: Buffer, declared: string | undefined, locale: Locale): string {
  const charset = declared?.trim().toLowerCase() ?? "";
  if (charset.startsWith("iso-2022-jp")) return new TextDecoder("iso-2022-jp").decode(bytes);
  if (CHINESE.test(charset)) return iconv.decode(bytes, "gb18030");
  if (!DEFAULTS.test(charset) && iconv.encodingExists(charset)) return iconv.decode(bytes, charset);
  if (isUtf8(bytes)) return iconv.decode(bytes, "utf8");
  if (isInPairs(bytes)) return iconv.decode(bytes, "gb18030");
  if (/^utf-?8$/.test(charset)) return iconv.decode(bytes, "utf8");
  const isWestern = /^(iso|latin)/.test(charset);
  return (isWestern ? null : decodeText(bytes, locale)) ?? iconv.decode(bytes, "windows-1252");
}

/** Raw 8-bit headers are taken to be UTF-8 or, failing that, in the character set of the mail's text. */
export function readHeaders(raw: Buffer, charset: string | undefined, locale: Locale): Promise<Email> {
  const decodeLine = (line: string) => {
    const bytes = Buffer.from(line, "latin1");
    if (isUtf8(bytes)) return bytes.toString();
    return decodeCharset(bytes, /^(utf|iso-2022)/i.test(charset ?? "") ? undefined : charset, locale);
  };
  // Folded lines are decoded together, since more text makes a better guess.
  const text = isAscii(raw)
    ? raw.toString()
    : raw
        .toString("latin1")
        .split(/\n(?![ \t])/)
        .map(decodeLine)
        .join("\n");
  return PostalMime.parse(text.replace(/(=\?|\*=\s*"?)(?:gb2312|gbk)(?=[?'])/gi, "$1gb18030"));
}
