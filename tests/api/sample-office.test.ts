import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { TaskList } from "@/lib/office/tasks/list-tasks";
import { useHarness } from "./harness";

const office = useHarness(() => {
  const tools = "tools: { create_task: { permission: confirm }, update_task: { permission: confirm } }";
  writeFileSync(join(office.dataDir, "config.yaml"), tools);
  return {};
});

test("removing the sample office keeps what the user made, and fails cards that need it", async () => {
  const ada = await office.join("Ada");
  const { sampleOffice } = office.runtime;
  const card = async (tool: string, input: object) => (await ada.tool(tool, input)).action;
  const read = async (tool: string, input = {}) => (await ada.tool(tool, input)).data;
  await sampleOffice.add(ada.user);

  await ada.approve(await card("create_task", { title: "My own", assignee: "Mira" }));
  await ada.approve(await card("send_message", { to_user: "Mira", content: "My words" }));
  await ada.request("PUT", "/files/sample/travel-policy.md", "My version");
  const { id } = ((await read("list_tasks", { query: "My own" })) as TaskList).tasks[0]!;
  const waiting = [
    await card("create_task", { title: "For Omar", assignee: "Omar" }),
    await card("update_task", { id, assignee: "Omar" }),
    await card("send_message", { to_user: "Omar", content: "Too late" }),
  ];
  await sampleOffice.remove(ada.user);

  for (const action of waiting)
    expect((await ada.approve(action)).data.action).toMatchObject({
      state: "failed",
      error: { code: "CONFLICT" },
    });
  expect(await read("list_tasks")).toMatchObject({ tasks: [{ title: "My own", assignee: null }] });
  expect(await read("list_files")).toMatchObject({ files: [{ path: "sample/travel-policy.md" }] });
  expect(await read("search_messages", { box: "sent" })).toMatchObject({
    messages: [{ snippet: "My words" }],
  });
  expect(await read("search_messages")).toMatchObject({ total: 0 });
  expect(await read("query_calendar", { start_date: "next week" })).toMatchObject({ total: 0 });
  expect(await read("search_documents", { query: "roadmap" })).toMatchObject({ results: [] });
});
