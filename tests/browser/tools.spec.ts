import AxeBuilder from "@axe-core/playwright";
import { MCP_TOKEN, startMcpServer, toolNamed } from "../support/mcp-server";
import { button, card, expect, railLink, say, test } from "./fixtures";

test("an MCP server is connected, tried and reviewed, and a tool is turned off", async ({ desk, office }) => {
  const mock = await startMcpServer("2026-07-28");
  const dialog = desk.getByRole("dialog");
  await expect(await say(desk, "What's the weather in Paris tomorrow?")).toContainText("Light rain");

  await desk.goto(`${office.url}/settings/tools?view=connections`);
  await button(desk, "Connect a server").click();
  await dialog.getByLabel("Name").fill("wiki");
  await dialog.getByLabel("Address", { exact: true }).fill(mock.url);
  await dialog.getByLabel("Token").fill(MCP_TOKEN);
  await button(dialog, "Connect").click();
  await desk.getByLabel("Use of save").selectOption("ask");
  await expect(desk.getByText("1 of 2 tools chosen")).toBeVisible();

  mock.tools = [toolNamed("save", { description: "Saves, and more." })];
  await button(desk, "Check wiki again").click();
  await expect(desk.getByText('Was: "Does save."')).toBeVisible();
  expect((await new AxeBuilder({ page: desk }).include("main").analyze()).violations).toEqual([]);
  await button(desk, "Accept the change").click();
  await expect(desk.getByText("off until reviewed")).toBeHidden();

  await desk.getByRole("link", { name: "All tools" }).click();
  await desk.getByRole("link", { name: "mcp_wiki_save" }).click();
  await button(dialog, "Try it").click();
  await dialog.getByLabel("text").fill("Hello");
  await button(dialog, "Run").click();
  await button(card(desk, "pending"), "Run").click();
  await expect(dialog.getByRole("region", { name: "Your recent calls" })).toContainText("Done");
  await expect(card(desk, "succeeded").locator("pre")).toHaveText("Done");
  expect(mock.calls).toEqual([{ name: "save", arguments: { text: "Hello" } }]);
  await button(dialog, "Close").click();

  await desk.getByRole("link", { name: "query_calendar" }).click();
  await dialog.getByLabel("For you").selectOption("off");
  await button(dialog, "Save").click();
  await expect(button(dialog, "Try it")).toBeHidden();
  await button(dialog, "Close").click();
  await railLink(desk, "Calendar").click();
  await expect(desk.getByText("You can turn it on under Settings > Tools")).toBeVisible();
  await mock.close();
});
