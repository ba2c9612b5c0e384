import { NOUN_FOLLOWS } from "./find";
import { MONTHS } from "./periods";
import { MAX_CHARACTERS, MAX_WORDS } from "./phrase";
import { readRepeatPhrase } from "./repeat-phrase";
import { faultyPart, joinRule } from "./repeat-rule";
import { tokenizeRepeat } from "./repeat-words";
import type { DateContext } from "./resolve";
import { type Token, toPhrase } from "./tokens";

export interface FoundRepeat {
  index: number;
  text: string;
  /** Includes an end that stands apart from `text`, as in "every Friday at 3pm until June 30". */
  rule: string;
  /** The sentence with spaces in place of the repetition and such an end: where to look for the date and time. */
  rest: string;
}

interface Stretch {
  start: number;
  end: number;
  phrase: string;
}

/** "Friday every week" is left as a day and a repetition, since its Friday may belong to "next". */
const OPENING = /^(?:(?:repeat |on )*every|(?:on |at )?(?:#|last|end|start).* of every)/;
const BAD_CLOSING = /^(?:-|of|and|to|at|on|in|for|until|start|last)$/;
const ENDING = /^(?:until|for|\d+ times)/;
const ENDS_IN_NUMBER = new RegExp(String.raw`(?<!${MONTHS.join("|")}|until .*) \d+$`);
/** Bounds the work on a wall of "every". */
const MAX_OPENINGS = 40;

const ADJECTIVE = /^(?:[\w-]+ly|everyday|\w+days|weekends)$/i;
const CHINESE_ADJECTIVE = /^(?:每日|每个?(?:周|星期|月|季度?|年)|隔周|每双周|天天)$/;
const CHINESE_CLAUSE_START = /(?:^|[\s，。；：,;:我你他她们要得请需议改为成])$/;
const CHINESE_NOUN =
  /^(?:的|度|报(?!销)|[站例晨早周月年晚]会|会议|[简周日月年快]报|总结|回顾|复盘|计划|工作|数据|销售|进[度展]|新闻|精选|账单|预算|任务|目标|一[句题练]|向上|优鲜)/;
const CHINESE_TIME =
  /^(?:$|[\s，。,.!！@#]|[早上中下晚傍凌][上午晚晨]|[\d一二两三四五六七八九十]+[点:：]|都|重复)/;

/** "The weekly report" and 每日站会 name a thing; "send the report weekly" and 每周交周报 say how often. */
function isOrdinaryWording({ start, end, phrase }: Stretch, sentence: string): boolean {
  const [before, text, after] = [sentence.slice(0, start), sentence.slice(start, end), sentence.slice(end)];
  if (/^['’]s|^-[a-z]/i.test(after) || /[a-z][-_/.@#]$|[@#]$/i.test(before) || /^EV\b/.test(text))
    return true;
  if (ENDS_IN_NUMBER.test(phrase) || (/\d$/.test(text) && /^ ?[ap]\.?m\b/i.test(after))) return true;
  const mayBeNoDate = /^every (?:#\d+|\w+ end|may)$/.test(phrase) || /^\w+ (?:sun|sat)$/i.test(text);
  if (mayBeNoDate && NOUN_FOLLOWS.test(after)) return true;
  if (
    /^(?:\w+ly|\w+days|weekends)\b/i.test(text) &&
    /\b(?:an?|the|my|our|your|this|next|last|two|three|\d+) $/i.test(before)
  )
    return true;
  if (ADJECTIVE.test(text))
    return NOUN_FOLLOWS.test(after) || (/^[A-Z]\w+ly$/.test(text) && /\w $/.test(before));
  if (!CHINESE_ADJECTIVE.test(text) || CHINESE_TIME.test(after)) return false;
  return !CHINESE_CLAUSE_START.test(before) || CHINESE_NOUN.test(after) || /^.次/.test(after);
}

/** Runs of known words that open as given, the longest first. */
function stretches(tokens: Token[], opening: RegExp): Stretch[] {
  const found: Stretch[][] = [];
  for (const [index, { start, words }] of tokens.entries()) {
    if (found.length === MAX_OPENINGS) break;
    if (!words && !(words === "" && /^(?:#|last|end|start)/.test(tokens[index + 1]?.words ?? ""))) continue;
    const run = tokens.slice(index, index + MAX_WORDS).filter(({ end }) => end - start <= MAX_CHARACTERS);
    const unknown = run.findIndex((token) => token.words === null);
    const known = unknown === -1 ? run : run.slice(0, unknown);
    if (!opening.test(toPhrase(known))) continue;
    found.push(
      known.flatMap((last, offset) =>
        // Filler of one character is a comma; 一次 and 为止 belong to the phrase.
        BAD_CLOSING.test(last.words!) || (!last.words && last.end - last.start !== 2)
          ? []
          : { start, end: last.end, phrase: toPhrase(known.slice(0, offset + 1)) },
      ),
    );
  }
  return found.flat().sort((a, b) => b.end - b.start - (a.end - a.start));
}

const blank = (sentence: string, start: number, end: number): string =>
  sentence.slice(0, start) + " ".repeat(end - start) + sentence.slice(end);

/** "Every evening at 8" leaves "evening at 8", or the hour would be read as morning. */
function dayPartLength(text: string, after: string): number {
  const hasClock = /^ ?(?:at )?[\d一二两三四五六七八九十]/i.test(after);
  return (hasClock && /(?:morning|afternoon|evening|night|[早晚]上?)$/i.exec(text)?.[0].length) || 0;
}

/** The repetition inside a sentence, such that readRepeat(match.text) succeeds; null if there is none. */
export function findRepeat(sentence: string, context: DateContext): FoundRepeat | null {
  const ruleOf = (phrase: string): string | null => {
    const parts = readRepeatPhrase(phrase, context);
    return parts && !faultyPart(parts) ? joinRule(parts) : null;
  };
  const tokens = tokenizeRepeat(sentence);
  const match = stretches(tokens, OPENING).find(
    (stretch) => ruleOf(stretch.phrase) && !isOrdinaryWording(stretch, sentence),
  );
  if (!match) return null;
  const { start, end, phrase } = match;
  const text = sentence.slice(start, end);
  const rest = blank(sentence, start, end - dayPartLength(text, sentence.slice(end)));
  const later = tokens.filter((token) => token.start >= end);
  const ending = stretches(later, ENDING).find(
    (stretch) => /^until|times$|^for/.test(stretch.phrase) && ruleOf(`${phrase} ${stretch.phrase}`),
  );
  return {
    index: start,
    text,
    rule: ruleOf(ending ? `${phrase} ${ending.phrase}` : phrase)!,
    rest: ending ? blank(rest, ending.start, ending.end) : rest,
  };
}
