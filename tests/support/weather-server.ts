// Open-Meteo's geocoding and forecast, after its documentation. Every test office points here, so none can reach the real one.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

type Row = [name: string, admin1: string, country: string, code: string, population?: number];

const PLACES: Record<string, Row[]> = {
  en: [
    ["Paris", "Île-de-France", "France", "FR", 2_138_551],
    ["Paris", "Texas", "United States", "US", 24_782],
    ["Parisot", "Occitanie", "France", "FR", 500],
    ["Springfield", "Missouri", "United States", "US", 166_810],
    ["Springfield", "Illinois", "United States", "US", 116_565],
  ],
  // As in the real index, the capital has its suffix, and villages hold the bare name.
  zh: [
    ["北京", "重庆市", "中国", "CN"],
    ["北京", "四川", "中国", "CN"],
    ["北京市", "北京", "中国", "CN", 18_960_744],
  ],
};
const ALL = Object.values(PLACES).flat();
const VARIABLES: Record<string, number> = {
  ...{ weather_code: 61, temperature_2m: 15, temperature_2m_max: 20, temperature_2m_min: 10 },
  ...{ precipitation_probability_max: 70, wind_speed_10m_max: 12.5 },
};

function search(query: URLSearchParams) {
  const wanted = query.get("name")!.toLowerCase();
  const results = (PLACES[query.get("language") ?? "en"] ?? [])
    .filter(([name]) => (wanted.length > 2 ? name.toLowerCase().startsWith(wanted) : name === wanted))
    .map((row) => {
      const [name, admin1, country, country_code, population] = row;
      const id = ALL.indexOf(row) + 1;
      return { id, name, latitude: id, longitude: id, admin1, country, country_code, population };
    });
  return { ...(results.length > 0 && { results }), generationtime_ms: 0.5 };
}

function forecast(query: URLSearchParams) {
  const length = Number(query.get("forecast_days") ?? 7);
  if (!query.get("latitude") || !query.get("longitude")) throw new Error("Coordinates are required");
  if (length > 16) throw new Error("Forecast days is invalid. Allowed range 0 to 16.");
  const values = (list: string) =>
    (query.get(list)?.split(",") ?? []).map((name) => {
      const value = VARIABLES[name];
      if (value === undefined) throw new Error(`Cannot initialize from invalid String value ${name}`);
      const converts = name.startsWith("temperature") && query.get("temperature_unit") === "fahrenheit";
      return [name, converts ? value * 1.8 + 32 : value] as const;
    });
  const time = Array.from({ length }, (_, day) =>
    new Date(Date.now() + day * 864e5).toISOString().slice(0, 10),
  );
  return {
    timezone: "GMT",
    current: Object.fromEntries(values("current")),
    daily: {
      time,
      ...Object.fromEntries(values("daily").map(([name, value]) => [name, time.map(() => value)])),
    },
  };
}

const requests: URL[] = [];
const server = createServer((request, response) => {
  const url = new URL(request.url!, "http://localhost");
  requests.push(url);
  response.setHeader("Content-Type", "application/json").setHeader("Connection", "close");
  try {
    const answer = { "/v1/search": search, "/v1/forecast": forecast }[url.pathname];
    response.statusCode = answer ? 200 : 404;
    response.end(JSON.stringify(answer?.(url.searchParams) ?? { error: true, reason: "Not Found" }));
  } catch (error) {
    response.writeHead(400).end(JSON.stringify({ error: true, reason: (error as Error).message }));
  }
});
await once(server.listen(0, "127.0.0.1").unref(), "listening");

export const weather = { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };

/** The `fixed` layer for a runtime in the test's own process. */
export function mockedWeather() {
  return new Map([["weather.base_url", { value: weather.url, source: "DESKHAND_WEATHER_URL" }]]);
}
