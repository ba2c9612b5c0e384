const COMMANDS = [
  "create",
  "remind",
  "message",
  "email",
  "send",
  "search",
  "find",
  "show",
  "what",
  "calculate",
];
const CUES = ["calendar", "schedule", "meetings", "documents"];
const DAYS = [
  "monday",
  "tuesday",
  "wednesday",
  "thursday",
  "friday",
  "saturday",
  "sunday",
  "tomorrow",
  "today",
  "tonight",
];
/** Slips of a command or a day that are words in their own right. */
const REAL_WORDS = new Set([
  "mail",
  "end",
  "sed",
  "fin",
  "how",
  "sow",
  "hat",
  "meeting",
  "document",
  "toady",
  "toy",
]);

/**
 * The spellings with one letter dropped, doubled or swapped with the next. A replaced letter is left out, since it
 * too often makes another word: "massage", "rewind".
 */
function slipsOf(word: string): string[] {
  return [...word].flatMap((letter, at) => {
    const [before, after] = [word.slice(0, at), word.slice(at + 1)];
    return [
      before + after,
      before + letter + letter + after,
      before + after.slice(0, 1) + letter + after.slice(1),
    ];
  });
}

function corrections(words: string[]): Map<string, string> {
  const pairs = words.flatMap((word) => slipsOf(word).map((slip) => [slip, word] as const));
  return new Map(pairs.filter(([slip, word]) => slip !== word && !REAL_WORDS.has(slip)));
}

const COMMAND_SLIPS = corrections(COMMANDS);
const CUE_SLIPS = corrections([...CUES, ...DAYS]);
const DAY_SLIPS = corrections(DAYS);
const WORDS = /[a-z]+/gi;

/** Only the first word, so that a title or a message keeps the user's spelling. */
export function correctCommand(text: string): string {
  return text.replace(/^[a-z]+(?=\s)/i, (word) => COMMAND_SLIPS.get(word.toLowerCase()) ?? word);
}

export function correctCalendarWords(text: string): string {
  return text.replace(WORDS, (word) => CUE_SLIPS.get(word.toLowerCase()) ?? word);
}

export function hasMisspeltDay(text: string): boolean {
  return text.match(WORDS)?.some((word) => DAY_SLIPS.has(word.toLowerCase())) ?? false;
}
