import type { Locale } from "@/lib/platform/i18n";

/** WMO weather codes, each row from its code up to the next row's. */
const CONDITIONS: [code: number, en: string, zh: string][] = [
  [0, "Clear", "晴"],
  [1, "Mostly clear", "晴间多云"],
  [2, "Partly cloudy", "多云"],
  [3, "Overcast", "阴"],
  [45, "Fog", "雾"],
  [51, "Drizzle", "毛毛雨"],
  [56, "Freezing drizzle", "冻毛毛雨"],
  [61, "Light rain", "小雨"],
  [63, "Rain", "中雨"],
  [65, "Heavy rain", "大雨"],
  [66, "Freezing rain", "冻雨"],
  [71, "Light snow", "小雪"],
  [73, "Snow", "中雪"],
  [75, "Heavy snow", "大雪"],
  [77, "Snow grains", "米雪"],
  [80, "Showers", "阵雨"],
  [82, "Heavy showers", "强阵雨"],
  [85, "Snow showers", "阵雪"],
  [95, "Thunderstorm", "雷雨"],
  [96, "Thunderstorm with hail", "雷雨伴冰雹"],
];

export function conditionOf(code: number | null, locale: Locale): string {
  const [, en = "", zh = ""] = CONDITIONS.findLast(([first]) => code !== null && first <= code) ?? [];
  return { en, zh }[locale];
}
