import { createPhraseReader, MAX_CHARACTERS, MAX_WORDS } from "./phrase";
import type { DateContext, DateSpan } from "./resolve";
import { type Token, tokenize, toPhrase } from "./tokens";

interface Candidate {
  index: number;
  text: string;
  phrase: string;
}

/** Words that may be inside a date but do not open or close one. */
const BAD_OPENING = /^(|-|of|and|to)$/;
const BAD_CLOSING = /^(|-|of|and|to|at|on|in|by|from)$/;
/** Bounds the work on a wall of numbers; prose has a few dozen candidates. */
const MAX_CANDIDATES = 1500;

const LEAD = "(?:(?:on|in|at|by|before|from|between) )";
const NAME_OR_WORD = "(?:may|march|mar|august|april|june|jan|sat|sun|wed|mon)";

/** Readable as dates, but in a sentence they are nearly always something else. */
const NOT_DATES: { text?: RegExp; phrase?: RegExp }[] = [
  {
    text: new RegExp(
      `^(?:this |the )?(?:[a-z]+(?:st|nd|rd|th) )?${NAME_OR_WORD}(?: (?:first|second|one))?\\.?$`,
    ),
  },
  { text: /^(?:May|Sun|Sat|Jan)$|^[从在]?一点$|^第[^季周]*$/ },
  { phrase: /^(?:now|morning|midday|afternoon|evening|night|\d{4}(?: - \d+)?|\d+ - \d{4})$/ },
  { text: /^\d\/\d$|^\d{8}$|^(?:the )?(?:first|second|1st|2nd) half$/i },
];

/** Dates only where no noun follows: "on the 3rd" and "at 3", but not "on the 3rd floor" or "at 3 options". */
const MAY_BE_COUNT = new RegExp(`^${LEAD}?(?:#?\\d+|\\d/\\d)$`);
const NOUN_FOLLOWS = /^(?:[%$]|[ -]*(?!(?:about|and|at|for|in|or|please|to|with)\b)[a-z])/i;

function isOrdinaryWording({ index, text, phrase }: Candidate, sentence: string): boolean {
  const before = sentence.slice(Math.max(0, index - 2), index);
  const after = sentence.slice(index + text.length, index + text.length + 12);
  // A piece of a longer code, such as "INV-2027-03-01" or "2027-02-30".
  if (/^\d/.test(text) && /(?:[\w#$]|\w[-/.:])$/.test(before)) return true;
  if (/\d$/.test(text) && /^(?:[a-z%]|[-/.:]\d)/i.test(after)) return true;
  if (MAY_BE_COUNT.test(phrase) && /^[\w /-]+$/.test(text)) {
    return NOUN_FOLLOWS.test(after) || !new RegExp(`^${LEAD}|^the \\d+[a-z]`, "i").test(text);
  }
  return NOT_DATES.some((rule) => (rule.text?.test(text) ?? true) && (rule.phrase?.test(phrase) ?? true));
}

function* candidates(tokens: Token[], sentence: string): Generator<Candidate> {
  for (const [start, first] of tokens.entries()) {
    const isArticle = /^the$/i.test(sentence.slice(first.start, first.end));
    if (first.words === null || (BAD_OPENING.test(first.words) && !isArticle)) continue;
    for (const [offset, last] of tokens.slice(start, start + MAX_WORDS).entries()) {
      if (last.words === null || last.end - first.start > MAX_CHARACTERS) break;
      if (BAD_CLOSING.test(last.words)) continue;
      const phrase = toPhrase(tokens.slice(start, start + offset + 1));
      yield { index: first.start, text: sentence.slice(first.start, last.end), phrase };
    }
  }
}

/** The longest date phrase inside a sentence, such that resolveDate(match.text) succeeds; null if there is none. */
export function findDate(
  sentence: string,
  context: DateContext,
): { index: number; text: string; span: DateSpan } | null {
  const read = createPhraseReader(context);
  let best: { index: number; text: string; span: DateSpan } | null = null;
  let tried = 0;
  for (const candidate of candidates(tokenize(sentence), sentence)) {
    const { index, text, phrase } = candidate;
    if (text.length <= (best?.text.length ?? 0)) continue;
    if (++tried > MAX_CANDIDATES) break;
    const span = read(phrase);
    if (!span || span.from > span.to || isOrdinaryWording(candidate, sentence)) continue;
    // Some words are read by their neighbours, so the text must mean the same when it stands alone.
    const alone = tokenize(text);
    if (alone.every((token) => token.words !== null) && toPhrase(alone) === phrase)
      best = { index, text, span };
  }
  return best;
}
