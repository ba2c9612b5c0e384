import { describe, expect, test } from "vitest";
import { expectError, type Harness, useHarness } from "./harness";

async function showsForm(office: Harness, path: string, headers: Record<string, string> = {}) {
  const { status, body } = await office.raw("GET", path, headers);
  expect(status).toBe(200);
  return body.includes('type="password"');
}

const printedLink = (office: Harness) => /\/setup\?code=\S+/.exec(office.output)![0];

describe("on loopback", () => {
  const office = useHarness();

  test("the first visit leads to the form", async () => {
    expect((await office.raw("GET", "/")).headers.location).toBe("/setup");
    expect(await showsForm(office, "/setup")).toBe(true);
  });

  test.each<Record<string, string>>([
    { "X-Forwarded-For": "127.0.0.1" },
    { Forwarded: "for=127.0.0.1" },
    { Via: "1.1 proxy", "X-Deskhand-Direct": "1" },
    { Host: "192.0.2.1" },
  ])("%j needs the link", async (headers) => {
    for (const path of ["/setup", "/setup?code=wrong", "/setup?code=a&code=b"])
      expect(await showsForm(office, path, headers)).toBe(false);
    expect(await showsForm(office, printedLink(office), headers)).toBe(true);
  });

  test("the link ends with the first account", async () => {
    await office.join("Ada");
    expect((await office.raw("GET", printedLink(office))).headers.location).toBe("/");
  });
});

describe.each<Record<string, string>>([
  { DESKHAND_HOST: "0.0.0.0" },
  { DESKHAND_URL: "https://desk.example" },
])("with %j", (env) => {
  const office = useHarness(() => env);

  test("even a visit from this machine needs the link", async () => {
    expect(await showsForm(office, "/setup")).toBe(false);
    expect(await showsForm(office, printedLink(office), { Host: "desk.example" })).toBe(true);
  });

  if (env.DESKHAND_URL) {
    test("other names are refused", async () => {
      expectError(await office.rawAnswer("GET", "/setup", { Host: "other.example" }), "AUTHORIZATION_ERROR");
    });
  }
});
