import { isUtf8 } from "node:buffer";
import { analyse, type Match } from "chardet";
import iconv from "iconv-lite";
import type { Locale } from "./i18n";
import { storable } from "./validate";

const SAMPLE_BYTES = 65_536;

/** A few words of GBK look like many other encodings, so they get a head start. Confidence runs to 100. */
const GBK_HEAD_START = 89;
/** Every byte past ASCII is half of a common Chinese character or mark, which accented letters seldom manage. */
const COMMON_GBK = /^(?:[\0-\x7f]|[\xa1-\xa3\xb0-\xd7][\xa1-\xfe])*[^]?$/;
/** Control characters, private ones and halves of pairs. */
const NOT_TEXT = /[\0-\x08\x0e-\x19\p{Co}\p{Surrogate}]/u;

function guessEncoding(bytes: Buffer, locale: Locale): string | undefined {
  // Plain ASCII tells nothing, so the sample is the block where it ends.
  const start = Math.floor(bytes.findIndex((byte) => byte > 0x7f) / 1024) * 1024;
  const sample = bytes.subarray(start, start + SAMPLE_BYTES);
  const headStart = locale === "zh" || COMMON_GBK.test(sample.toString("latin1")) ? GBK_HEAD_START : 1;
  const weight = ({ name, confidence }: Match) => confidence + (name === "GB18030" ? headStart : 0);
  return analyse(sample).sort((a, b) => weight(b) - weight(a))[0]?.name;
}

/** Without a byte order mark, the order is the one that gives text, and more of it in ASCII. */
function decodeUtf16(bytes: Buffer): string | null {
  const asciiIn = (text: string) => text.slice(0, SAMPLE_BYTES).replace(/[^\0-\x7f]/g, "").length;
  const [text] = ["utf16le", "utf16be"]
    .map((order) => iconv.decode(bytes, order))
    .filter((text) => bytes.length % 2 === 0 && !NOT_TEXT.test(text) && asciiIn(text) > 0)
    .sort((a, b) => asciiIn(b) - asciiIn(a));
  return text ?? null;
}

/** Exports leave NULs after a text, as padding or an end mark. In UTF-16 they come at almost every other byte. */
function withoutPadding(bytes: Buffer): Buffer | null {
  const stretches = bytes.toString("latin1", 0, SAMPLE_BYTES).split(/\0+/);
  const opening = stretches.join("");
  if (opening.length <= 2 * stretches.length || NOT_TEXT.test(opening)) return null;
  const unpadded = Buffer.from(bytes.toString("latin1").replace(/\0+/g, ""), "latin1");
  return isUtf8(unpadded) || COMMON_GBK.test(opening) ? unpadded : null;
}

/** A file's text, without its byte order mark, or null if it is not text. */
export function decodeText(bytes: Buffer, locale: Locale): string | null {
  if (bytes[0]! < 0xfe && bytes.includes(0)) {
    const unpadded = withoutPadding(bytes);
    return unpadded ? decodeText(unpadded, locale) : decodeUtf16(bytes);
  }
  const encoding = isUtf8(bytes) ? "utf8" : guessEncoding(bytes, locale);
  if (!encoding || !iconv.encodingExists(encoding)) return null;
  const text = iconv.decode(bytes, encoding);
  if (text.includes("\0")) return null;
  // UTF-16 may hold half a surrogate pair.
  return encoding === "utf8" ? text : storable(text);
}
