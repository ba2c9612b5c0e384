import { expect, it } from "vitest";
import { resolveEndpoint } from "@/lib/models/endpoint";
import { type Layers, mergeLayers } from "@/lib/platform/config/layers";

const OPENAI = "https://api.openai.com/v1";
const [FIRST, SECOND] = ["https://first.example/v1", "https://second.example/v1"];

type Model = Record<string, string>;

it.each<[string, { file?: Model; saved?: Model; env: Model }, [string, string | undefined]]>([
  [
    "the environment's key wins at OpenAI",
    { saved: { base_url: OPENAI, api_key: "saved" }, env: { api_key: "env" } },
    [OPENAI, "env"],
  ],
  [
    "it goes to the address in config.yaml",
    { file: { base_url: FIRST }, env: { api_key: "env" } },
    [FIRST, "env"],
  ],
  [
    "it does not go to an address saved on the page",
    { saved: { base_url: FIRST, api_key: "saved" }, env: { api_key: "env" } },
    [FIRST, "saved"],
  ],
  [
    "nor to one saved without a key",
    { saved: { base_url: FIRST }, env: { api_key: "env" } },
    [FIRST, undefined],
  ],
  [
    "a saved key does not follow the environment's address",
    { saved: { base_url: FIRST, api_key: "saved" }, env: { base_url: SECOND } },
    [SECOND, undefined],
  ],
  [
    "unless it was saved for that address",
    { saved: { base_url: FIRST, api_key: "saved" }, env: { base_url: FIRST } },
    [FIRST, "saved"],
  ],
])("%s", (_, { file, saved, env }, expected) => {
  const fixed: Layers["fixed"] = new Map(
    Object.entries(env).map(([key, value]) => [`model.${key}`, { value, source: key }]),
  );
  const { baseUrl, apiKey } = resolveEndpoint(
    mergeLayers({ dataDir: "", file: { model: file }, fixed }, saved && { model: saved }).model,
  )!;
  expect([baseUrl, apiKey]).toEqual(expected);
});
