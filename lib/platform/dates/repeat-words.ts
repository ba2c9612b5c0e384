import { createLexicon, type Spelling, type Token, tokenize } from "./tokens";
import { WEEKDAY as ENGLISH_WEEKDAY } from "./words-en";
import { NUMBER, toNumber, WEEK, weekday, WEEKDAY } from "./words-zh";

const ENGLISH: Spelling[] = [
  ["(?:every|ev)!?|each|once (?:an?|per|every)", "every"],
  ["other", "2"],
  [
    `alternat(?:e|ing) (${ENGLISH_WEEKDAY}|week|day)s?`,
    (name) => `every 2 ${name === "week" ? name : name.slice(0, 3)}`,
  ],
  // To some it is every other Friday, and to others one Friday a month.
  [`(?<=every )second(?= (?:${ENGLISH_WEEKDAY})\\b(?! of| in))`, "?"],
  ["daily|everyday|nightly", "every day"],
  ["(?<=(?:every|ev|each) )(?:morning|afternoon|evening|night)", "day"],
  ["(week|month|quarter|year)ly", "every $1"],
  ["annually", "every year"],
  ["bi-?weekly|fortnightly", "every 2 week"],
  ["semi-?annually|half-yearly|twice a year", "every 6 month"],
  ["(?:bi|semi)-monthly|semi-weekly|twice (?:dai|week|month|year)ly", "?"],
  ["(mon|tue|wed|thu|fri|sat|sun)(?:s|nes|rs|ur)?days", "every $1"],
  ["weekday", "weekday"],
  ["(weekday|weekend)s", "every $1"],
  ["until|till?|ending(?: on)?|ends(?: on)?", "until"],
  ["for", "for"],
  ["times|occurrences", "times"],
  ["(?<=, )once", "1 times"],
  ["repeat(?:s|ing)?|recurring", "repeat"],
];

/** The 三 of 每周一三点 is an hour. */
const FURTHER_WEEKDAY = `[、,和及与]?[一二三四五六日](?![点时个次十起下报程志常])`;

const CHINESE: Spelling[] = [
  // 每隔两天 is every second day to some, and every third to others.
  ["每隔(?=.{1,5}(?:分|小时|钟头))|每(?:逢|个)?", "every"],
  ["每?隔一?个?(?=周|星期|礼拜|月)|每隔一(?=[天日年])|每个?双(?=周|月)", "every 2"],
  ["(?<!明|今|昨|后|前)天天|每日|每晚(?:上)?|每早(?:上)?|每隔?一日", "every day"],
  ["每?隔一[天日]", "every 2 day"],
  [
    `${WEEK}${WEEKDAY}((?:${FURTHER_WEEKDAY})+)`,
    (first, others) => [first, ...others.replace(/[、,和及与]/g, "")].map(weekday).join(" "),
  ],
  // 每周三次 is three times a week, on days that it does not name.
  [`${WEEK}${NUMBER}次`, (times) => (toNumber(times) === 1 ? "week" : "?")],
  [`(?<=[天日周期拜月度年])${NUMBER}次`, (times) => (toNumber(times) === 1 ? "" : "?")],
  [`(?:一?共|总共|重复|连续)? ?${NUMBER}次`, (times) => `${toNumber(times)} times`],
  ["[、和及与&/]", "and"],
  ["一?直到|直至|持续到", "until"],
  ["持续|连续|为期|一?共", "for"],
  ["结束|止", ""],
  ["重复", "repeat"],
];

const LEXICON = createLexicon(ENGLISH, CHINESE);

export function tokenizeRepeat(text: string): Token[] {
  return tokenize(text, LEXICON);
}
