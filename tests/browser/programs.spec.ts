import { Agent } from "../support/mcp";
import { PASSWORD } from "../support/office";
import { button, card, EMAIL, expect, test } from "./fixtures";

test("a token from Settings serves an agent, whose card is approved through its link", async ({
  desk,
  office,
  context,
  request,
}) => {
  await desk.goto(`${office.url}/settings`);
  await desk.getByLabel("Token name").fill("Claude");
  const making = desk.waitForRequest((sent) => sent.method() === "POST");
  await button(desk, "Make token").click();
  const token = await desk.getByLabel("New token: Claude").inputValue();
  await expect(desk.locator("#mcp pre")).toContainText(
    `${office.url}/api/mcp?tools=chat' --header "Authorization: Bearer ${token}"`,
  );

  const sent = await making;
  const headers = {
    "next-action": sent.headers()["next-action"]!,
    origin: office.url,
    authorization: `Bearer ${token}`,
  };
  const byToken = await request.post(sent.url(), { headers, data: sent.postData()! });
  expect(await byToken.text()).toContain("AUTHENTICATION_ERROR");

  const agent = await new Agent().overHttp(office, token);
  const { text } = await agent.call("send_message", { to_user: "Mira", content: "Lunch?" });
  await context.clearCookies();
  await desk.goto(/http\S+/.exec(text)![0]);
  await desk.getByLabel("E-mail").fill(EMAIL);
  await desk.getByLabel("Password").fill(PASSWORD);
  await button(desk, "Log in").click();
  await button(card(desk, "pending"), "Send").click();
  await expect(card(desk, "succeeded")).toContainText("Lunch?");

  await desk.goto(`${office.url}/settings`);
  const row = desk.locator("#tokens").getByRole("listitem");
  await expect(row).toContainText(/Claude.*Last used/);
  expect(await desk.content()).not.toContain(token);
  await button(row, "Revoke Claude").click();
  await button(desk.getByRole("dialog"), "Revoke").click();
  await expect(row).toHaveCount(0);
  await expect(agent.names()).rejects.toThrow();

  await desk.getByRole("link", { name: "API reference" }).click();
  await desk.getByLabel("Search calls and fields").fill("calculation expression");
  await desk.locator("summary", { hasText: "execute_calculation" }).click();
  await expect(desk.locator("pre")).toContainText(
    `curl -X POST ${office.url}/api/v1/tools/execute_calculation`,
  );
});
