import type { ReactNode } from "react";

const WEB_ADDRESS = /\bhttps?:\/\/[!#-;=?-~]{1,2000}/gi;
const HISTORY_MARK = /^\s*(-{2,} ?(original message|原始邮件|回复的原邮件) ?-{2,}|_{20,})\s*$/i;
const ATTRIBUTION = /(wrote|写道)\s?[:：]\s*$/i;

/** The new words of a reply, and the history below them. Quotes between answers are part of the new words. */
export function splitHistory(text: string): [fresh: string, history: string] {
  const lines = text.trimEnd().split(/\r?\n/);
  const lastOwn = lines.findLastIndex((line) => line.trim() && !line.startsWith(">"));
  const quoteStart =
    lastOwn === lines.length - 1 || !ATTRIBUTION.test(lines[lastOwn] ?? "") ? lastOwn + 1 : lastOwn;
  const mark = lines.findIndex((line) => HISTORY_MARK.test(line));
  const start = mark >= 0 ? Math.min(mark, quoteStart) : quoteStart;
  const fresh = lines.slice(0, start).join("\n").trimEnd();
  return fresh ? [fresh, lines.slice(start).join("\n")] : [text, ""];
}

/** Less the punctuation of the sentence around it. */
function trimmed(address: string): string {
  const closers = address.includes("(") ? ".,;:!?'*]" : ".,;:!?'*])";
  let end = address.length;
  while (closers.includes(address[end - 1]!)) end--;
  return address.slice(0, end);
}

/** A link's text is its own address, so it cannot pretend to lead elsewhere. */
export function PlainText({ text }: { text: string }): ReactNode {
  const pieces: ReactNode[] = [];
  let end = 0;
  for (const { 0: match, index } of text.matchAll(WEB_ADDRESS)) {
    const address = trimmed(match);
    pieces.push(
      text.slice(end, index),
      <a key={index} href={address} target="_blank" rel="noopener noreferrer nofollow" className="link">
        {address}
      </a>,
    );
    end = index + address.length;
  }
  return (
    <p dir="auto" className="leading-relaxed whitespace-pre-wrap wrap-anywhere">
      {pieces}
      {text.slice(end)}
    </p>
  );
}
