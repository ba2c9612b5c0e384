// What a text is searched by, and how much each term counts in it (BM25).
import { stem } from "porter2";
import { withoutRadicals } from "@/lib/platform/radicals";
import { CJK_RUN, pairsOf, STOP_WORDS } from "@/lib/platform/terms";
import { cut } from "@/lib/platform/validate";

const SATURATION = 1.5;
const LENGTH_PENALTY = 0.75;
/** Fixed, so that a passage's weights do not change with what else is in the index. */
const USUAL_LENGTH = 200;
/** A term of the title counts as this many more in every passage. */
const TITLE_COUNT = 2;
/** For two words that stand together in both the query and the passage. */
const PHRASE_BONUS = 0.5;
const LONGEST_WORD = 40;
const MOST_QUERY_TERMS = 100;

interface Profile {
  counts: Map<string, number>;
  length: number;
  /** The terms in order, without stop words or Chinese, whose terms are pairs already. */
  sequence: string[];
}

export interface Query {
  terms: string[];
  sequence: string[];
}

const WORD = new RegExp(`(${CJK_RUN.source})|(?:(?!${CJK_RUN.source})[\\p{L}\\p{N}\\p{M}])+`, "gu");

/** Without case, accents or wide forms. A match's first group is set if it is Chinese. */
function wordsOf(text: string): Iterable<RegExpExecArray> {
  if (!/[^\0-\x7f]/.test(text)) return text.toLowerCase().matchAll(/[a-z\d]+/g);
  const plain = withoutRadicals(text)
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\u00ad]/g, "");
  return plain.normalize("NFC").toLowerCase().matchAll(WORD);
}

const toTerm = (word: string) => stem(word.length > LONGEST_WORD ? cut(word, LONGEST_WORD) : word);

/** Chinese goes in as single characters and as overlapping pairs. */
function profileOf(text: string): Profile {
  const profile: Profile = { counts: new Map(), length: 0, sequence: [] };
  const count = (term: string) => profile.counts.set(term, (profile.counts.get(term) ?? 0) + 1);
  for (const [word, chinese] of wordsOf(text)) {
    if (chinese) {
      for (const character of word) count(character);
      pairsOf(word).forEach(count);
      profile.length += word.length;
      continue;
    }
    const term = toTerm(word);
    count(term);
    if (!STOP_WORDS.has(word)) profile.sequence.push(term);
  }
  profile.length += profile.sequence.length;
  return profile;
}

export function toQuery(typed: string): Query {
  const { counts, sequence } = profileOf(typed);
  const chinese = [...wordsOf(typed)].flatMap(([word, isChinese]) =>
    !isChinese ? [] : [...word].length > 1 ? pairsOf(word) : [word],
  );
  // In capitals, IT and WHO are no stop words.
  const initials = /\p{Ll}/u.test(typed) ? (typed.match(/\b[A-Z]{2,3}\b/g) ?? []) : [];
  const telling = new Set([...sequence, ...chinese, ...initials.map((word) => stem(word.toLowerCase()))]);
  return { terms: [...(telling.size > 0 ? telling : counts.keys())].slice(0, MOST_QUERY_TERMS), sequence };
}

export function termsOf(text: string): Set<string> {
  return new Set(profileOf(text).counts.keys());
}

/** From 0 to 1. */
function weightOf(term: string, { counts, length }: Profile, title: Set<string>): number {
  const count = (counts.get(term) ?? 0) + (title.has(term) ? TITLE_COUNT : 0);
  return count / (count + SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * length) / USUAL_LENGTH));
}

export function weightsOf(text: string, title: Set<string>): [term: string, weight: number][] {
  const profile = profileOf(text);
  const terms = [...profile.counts.keys(), ...[...title].filter((term) => !profile.counts.has(term))];
  return terms.map((term) => [term, weightOf(term, profile, title)]);
}

export function rarityOf(passagesWithTerm: number, passages: number): number {
  return Math.log(1 + (Math.max(0, passages - passagesWithTerm) + 0.5) / (passagesWithTerm + 0.5));
}

/** `inText` is false if only the title matches. */
export function scorePassage(
  { terms, sequence: asked }: Query,
  rarity: Map<string, number>,
  text: string,
  title: Set<string>,
): { score: number; inText: boolean } {
  const profile = profileOf(text);
  const worth = (term: string) => rarity.get(term) ?? 0;
  let score = terms.reduce((sum, term) => sum + worth(term) * weightOf(term, profile, title), 0);
  const { sequence, counts } = profile;
  for (const [index, second] of asked.slice(1).entries()) {
    const first = asked[index]!;
    if (!counts.has(first) || !counts.has(second)) continue;
    const together = sequence.filter((term, at) => term === first && sequence[at + 1] === second).length;
    score += (PHRASE_BONUS * Math.min(worth(first), worth(second)) * together) / (together + 1);
  }
  return { score, inText: terms.some((term) => counts.has(term)) };
}
