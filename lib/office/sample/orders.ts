import { Temporal } from "temporal-polyfill";
import { addDays } from "@/lib/platform/dates/zone";
import type { Locale, Text } from "@/lib/platform/i18n";

const HEADER: Text = {
  en: "order no,date,region,product,quantity,price,amount",
  zh: "订单号,日期,地区,产品,数量,单价,金额",
};
const REGIONS: Text[] = [
  { en: "North", zh: "华北" },
  { en: "East", zh: "华东" },
  { en: "South", zh: "华南" },
  { en: "East", zh: "华东" },
  { en: "West", zh: "西南" },
];
const PRODUCTS: { name: Text; cents: number }[] = [
  { name: { en: "Atlas Team", zh: "Atlas 团队版" }, cents: 4950 },
  { name: { en: "Atlas Basic", zh: "Atlas 基础版" }, cents: 1990 },
  { name: { en: "Onboarding", zh: "上门培训" }, cents: 12_000 },
];
const ORDERS_A_DAY = 2;
const WEEKS_BEFORE = 3;

/** Orders from three weeks before this one up to today. */
export function sampleOrders(today: string): { path: Text; text: Text } {
  const days = 7 * WEEKS_BEFORE + Temporal.PlainDate.from(today).dayOfWeek;
  const write = (locale: Locale) => {
    const rows = Array.from({ length: days * ORDERS_A_DAY }, (_, index) => {
      const { name, cents } = PRODUCTS[index % PRODUCTS.length]!;
      const day = addDays(today, Math.floor(index / ORDERS_A_DAY) + 1 - days);
      const quantity = 1 + ((index * 7) % 11) + Math.floor(index / 14);
      const money = [cents, cents * quantity].map((amount) => (amount / 100).toFixed(2));
      return [
        1001 + index,
        day,
        REGIONS[index % REGIONS.length]![locale],
        name[locale],
        quantity,
        ...money,
      ].join();
    });
    return `${[HEADER[locale], ...rows].join("\n")}\n`;
  };
  return {
    path: { en: "sample/orders.csv", zh: "示例/订单.csv" },
    text: { en: write("en"), zh: write("zh") },
  };
}
