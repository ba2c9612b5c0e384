import { AppError } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import type { ToolContext } from "@/lib/tools/define";
import type { OpenMeteo, Place } from "./open-meteo";

/** Paris, France is what "Paris" means. No Springfield is that much larger than the next. */
const CLEAR_LEAD = 10;
const MOST_CANDIDATES = 8;
const COUNTRY_CODES: Record<string, string> = { usa: "us", uk: "gb" };

function fold(text = ""): string {
  return text
    .normalize("NFKD")
    .replace(/\p{M}|(?<=..)[市省县区]$/gu, "")
    .toLowerCase();
}

function liesIn({ admin1, admin2, country, country_code }: Place, area: string): boolean {
  const wanted = fold(area);
  return [admin1, admin2, country, country_code]
    .map(fold)
    .some((name) => name && [wanted, COUNTRY_CODES[wanted]].includes(name));
}

/** Given back as `place`, it finds this one again. */
export function labelOf({ name, admin1, country }: Place): string {
  return [name, fold(admin1) !== fold(name) && admin1, country].filter(Boolean).join(", ");
}

/** The one place that the text means or, if that is unclear, the likeliest few. */
export async function findPlaces(
  service: OpenMeteo,
  text: string,
  context: ToolContext,
): Promise<{ place?: Place; candidates: string[] }> {
  const [name = text, ...areas] = text.split(/[,，、]/).flatMap((part) => part.trim() || []);
  const isChinese = /\p{Script=Han}/u.test(name);
  // Two characters match only exactly, and the index has the capital as 北京市, with villages as 北京.
  const spellings = isChinese ? [...new Set([name, fold(name), `${fold(name)}市`])] : [name];
  const answers = await Promise.all(
    spellings.map((each) => service.search(each, isChinese ? "zh" : "en", context)),
  );
  const found = answers.flat().sort((a, b) => b.population - a.population);
  if (found.length === 0) throw noSuchPlace(text);

  const inArea = found.filter((place) => areas.every((area) => liesIn(place, area)));
  // A far larger place under another name counts too: "New York" is New York City, and "Kiev" Kyiv.
  const named = inArea.filter(
    (place) => fold(place.name) === fold(name) || (place === inArea[0] && place.population > 0),
  );
  const likely = [named, inArea, found].find(({ length }) => length > 0)!;
  const labels = [...new Set(likely.map(labelOf))];
  const [first, rival] = [likely[0]!, likely.find((place) => labelOf(place) !== labels[0])];
  const isClear = inArea.length > 0 && (!rival || first.population > CLEAR_LEAD * rival.population);
  return isClear ? { place: first, candidates: [] } : { candidates: labels.slice(0, MOST_CANDIDATES) };
}

function noSuchPlace(text: string): AppError {
  const words = {
    en: `No place called ${quote(text)} was found. Give a town, with its region or country after a comma, or try its English name.`,
    zh: `找不到名为 ${quote(text)} 的地点。请输入城市名，省份或国家写在逗号之后，也可以试试拼音或英文名。`,
  };
  return new AppError("RESOURCE_NOT_FOUND", words, { field: "place" });
}
