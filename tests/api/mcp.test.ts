import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import type { TaskList } from "@/lib/office/tasks/list-tasks";
import type { ToolListing } from "@/lib/tools/registry";
import { cliWith } from "../cli/in-process";
import { Agent, type Revision, REVISIONS } from "../support/mcp";
import { MCP_TOKEN, startMcpServer } from "../support/mcp-server";
import { PASSWORD } from "../support/office";
import { addPlugin } from "../support/plugin";
import { type SmtpServer, startSmtpServer } from "../support/smtp-server";
import { atOnce, expectError, type Member, useHarness } from "./harness";

let smtp: SmtpServer;
const office = useHarness(async () => ({ DESKHAND_SMTP_URL: (smtp = await startSmtpServer()).url }));
let ada: Member;
const agents: Agent[] = [];

beforeAll(async () => {
  ada = await office.join("Ada");
});
afterAll(async () => {
  await Promise.all(agents.map((agent) => agent.close()));
  await smtp.close();
});

function newAgent(revision?: Revision, onChanged?: () => void) {
  const agent = new Agent(revision, onChanged && { listChanged: { tools: { onChanged, debounceMs: 0 } } });
  agents.push(agent);
  return agent;
}

const setRules = (rules: object) =>
  office.runtime.platform.db.user.update({
    where: { id: ada.user.id },
    data: { toolRules: JSON.stringify(rules) },
  });

const remotely = (token: string) => ({ DESKHAND_SERVER: office.url, DESKHAND_TOKEN: token });

const WAYS = (Object.keys(REVISIONS) as Revision[]).flatMap((revision) =>
  ["HTTP", "stdio", "bridge"].map((transport) => [revision, transport] as const),
);

describe.each(WAYS)("the official client, %s over %s", (revision, transport) => {
  const mark = `${revision} ${transport}`;
  let agent: Agent;
  beforeAll(async () => {
    agent = await (transport === "HTTP"
      ? newAgent(revision).overHttp(office, ada.token)
      : transport === "stdio"
        ? newAgent(revision).overCli(["--user", ada.email], office.environment({ DESKHAND_URL: office.url }))
        : newAgent(revision).overCli([], remotely(ada.token)));
  });

  test("gets every tool, and reads", async () => {
    const { tools } = (await ada.request<{ tools: ToolListing[] }>("GET", "/tools")).data;
    expect(agent.getNegotiatedProtocolVersion()).toBe(revision);
    expect(await agent.names()).toEqual(tools.map(({ name }) => name));
    expect(await agent.call("execute_calculation", { expression: "6*7" })).toEqual({
      result: { ok: true, data: { expression: "6*7", result: "42" }, error: null },
      text: "6*7 = 42",
      isError: false,
    });
  });

  test("an unknown tool is a protocol error, and a wrong value a result", async () => {
    await expect(agent.call("approve")).rejects.toMatchObject({ code: -32602 });
    const { result, isError, text } = await agent.call("create_task", { title: "Fine", priority: "soon" });
    expect([isError, result.error.code, result.error.field]).toEqual([true, "VALIDATION_ERROR", "priority"]);
    expect(text).toContain("urgent");
  });

  test("a reissued request writes once, at the same moment or later", async () => {
    const create = () => agent.call("create_task", { title: `Once ${mark}` });
    const answers = [...(await atOnce(8, create)), await create()];
    expect(new Set(answers.map(({ result }) => result.action.id)).size).toBe(1);
    expect(answers.every(({ result }) => result.ok)).toBe(true);
    expect((await ada.tool<TaskList>("list_tasks", { query: `Once ${mark}` })).data.total).toBe(1);
  });

  test("a send waits on a card, though the token may approve, and its end can be learnt", async () => {
    const [before, mail] = [smtp.received.length, { to_user: "bo@partner.example", content: mark }];
    const { result, text, isError } = await agent.call("send_message", mail);
    const { id } = result.action;
    expect([isError, result.error.code, result.action.surface]).toEqual([true, "APPROVAL_REQUIRED", "mcp"]);
    expect(text).toContain(`${office.url}/approvals/${id}`);
    expect(result.action).toHaveProperty("url", `${office.url}/approvals/${id}`);
    expect((await agent.call("check_action", { id })).result.data).toMatchObject({ state: "pending" });

    const ending = agent.call("check_action", { id, wait_seconds: 50 });
    await ada.approve(result.action);
    expect((await ending).result.data).toMatchObject({ state: "succeeded", result: { rejected: [] } });
    expect((await agent.call("send_message", mail)).result).toMatchObject({ ok: true, action: { id } });
    expect(smtp.received).toHaveLength(before + 1);
  });
});

test("annotations and schemas are true, and in shapes that clients take", async () => {
  const { tools } = await (await newAgent().overHttp(office, ada.token)).listTools();
  const hints = (name: string) =>
    Object.entries(tools.find((tool) => tool.name === name)!.annotations!)
      .flatMap(([hint, value]) => (value === true ? hint.replace("Hint", "") : []))
      .sort()
      .join(" ");
  for (const [name, expected] of Object.entries({
    list_tasks: "idempotent readOnly",
    execute_calculation: "idempotent readOnly",
    create_task: "",
    create_event: "openWorld",
    create_report: "destructive",
    write_file: "destructive",
    delete_task: "destructive",
    send_message: "destructive openWorld",
    run_workflow: "destructive openWorld",
    get_weather: "idempotent openWorld readOnly",
  }))
    expect(hints(name), name).toBe(expected);
  for (const { name, inputSchema, outputSchema } of tools) {
    expect(`mcp__deskhand__${name}`).toMatch(/^[\w-]{1,64}$/);
    expect([inputSchema.type, outputSchema!.type]).toEqual(["object", "object"]);
    expect(JSON.stringify(inputSchema), name).not.toMatch(/"(anyOf|oneOf|allOf)"/);
  }
});

test("a read-only token is offered only reads, and refused a change", async () => {
  const token = await office.runtime.tokens.create(ada.user, { name: "Reader", isReadOnly: true });
  const agent = await newAgent().overHttp(office, token);
  const { tools } = await agent.listTools();
  expect(new Set(tools.map(({ annotations }) => annotations!.readOnlyHint))).toEqual(new Set([true]));
  expect((await agent.call("create_task", { title: "Never" })).result.error.code).toBe("AUTHORIZATION_ERROR");
});

test("?tools= shortens the list, and a word that names nothing is refused", async () => {
  const agent = await newAgent().overHttp(office, ada.token, "?tools=calculator,list_tasks");
  expect(await agent.names()).toEqual(["list_tasks", "execute_calculation", "check_action"]);
  await expect(agent.call("create_task", { title: "Never" })).rejects.toMatchObject({ code: -32602 });
  await expect(newAgent("2025-11-25").overHttp(office, ada.token, "?tools=tsks")).rejects.toThrow(/tasks/);
});

test("another user's action is not found", async () => {
  const { action } = await ada.tool("send_message", { to_user: "me", content: "Private" });
  const agent = await newAgent().overHttp(office, (await office.join("Ben")).token);
  expect((await agent.call("check_action", { id: action.id })).result.error.code).toBe("RESOURCE_NOT_FOUND");
});

test("open connections follow the user's rules, the settings and plug-ins", async () => {
  const [heardHttp, heardStdio] = [vi.fn(), vi.fn()];
  const http = await newAgent("2026-07-28", heardHttp).overHttp(office, ada.token);
  const stdio = await newAgent("2025-11-25", heardStdio).overCli(["--user", ada.email], office.environment());

  await office.runtime.platform.settings.saveEntry("tools", "list_files", { enabled: false });
  await setRules({ create_task: "off" });
  await vi.waitUntil(() => heardHttp.mock.calls.length > 0 && heardStdio.mock.calls.length > 0, 60_000);
  for (const agent of [http, stdio]) {
    expect(await agent.names()).not.toContain("create_task");
    expect((await agent.call("create_task", { title: "Never" })).result.error.code).toBe(
      "AUTHORIZATION_ERROR",
    );
  }
  expect(await stdio.names()).not.toContain("list_files");
  addPlugin(office.dataDir);
  expect((await stdio.call("shout", { text: "hi" })).result.data).toEqual({ text: "HI" });
  await setRules({});
});

test("a stdio client follows the choice of another server's tools", async () => {
  const mock = await startMcpServer("2026-07-28");
  onTestFinished(mock.close);
  const { connectors, platform } = office.runtime;
  await connectors.mcp.connect(ada.user, { name: "wiki", url: mock.url, token: MCP_TOKEN });
  await platform.jobs.drain();
  const agent = await newAgent().overCli(["--user", ada.email], office.environment());
  const { name, edition } = connectors.mcp.view("en")[0]!.tools[0]!;
  for (const use of ["read_only", "off"] as const) {
    await connectors.mcp.choose("wiki", [{ name, use, seen: edition }]);
    expect((await agent.names()).includes(`mcp_wiki_${name}`)).toBe(use !== "off");
  }
  await connectors.mcp.remove("wiki");
});

describe("requests piped into the command", () => {
  const call = (id: number, name: string, input: object) =>
    JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params: { name, arguments: input } });
  const input = [call(1, "create_task", { title: "Piped" }), call(2, "list_projects", {})].join("\n");
  async function answers(line: string, env: Record<string, string | undefined>) {
    const { code, stdout } = await cliWith(() => env).text(`mcp --output json ${line}`, { input });
    expect(code).toBe(0);
    const lines = stdout.trim().split("\n");
    return lines.map((one) => JSON.parse(one) as { id: number }).sort((a, b) => a.id - b.id);
  }
  const result = (structuredContent: object) => ({ result: { structuredContent } });

  test("are all answered, though the input has ended", async () => {
    const done = [result({ ok: true }), result({ ok: true })];
    expect(await answers(`--user ${ada.email}`, office.environment())).toMatchObject(done);
    expect(await answers("", remotely(ada.token))).toMatchObject(done);
  });

  test("keep their limits on a remote server, which says why it refuses", async () => {
    expect(await answers("--read-only --tools create_task", remotely(ada.token))).toMatchObject([
      result({ error: { code: "AUTHORIZATION_ERROR" } }),
      { error: { code: -32602 } },
    ]);
    const refused = { error: { data: { code: "AUTHENTICATION_ERROR" } } };
    expect(await answers("", remotely("revoked"))).toMatchObject([refused, refused]);
  });
});

describe("plain requests", () => {
  const post = (body: unknown, headers: object = {}) =>
    fetch(`${office.url}/api/mcp`, {
      method: "POST",
      headers: {
        ...{ Authorization: `Bearer ${ada.token}`, "Content-Type": "application/json" },
        ...{ Accept: "application/json, text/event-stream", ...headers },
      },
      body: typeof body === "string" ? body : JSON.stringify({ jsonrpc: "2.0", id: 1, ...(body as object) }),
    });

  test.each(["2025-06-18", "2025-03-26", "2024-11-05"])(
    "revision %s is served, with no session",
    async (protocolVersion) => {
      const params = { protocolVersion, capabilities: {}, clientInfo: { name: "old", version: "1" } };
      const response = await post({ method: "initialize", params });
      expect(response.headers.has("mcp-session-id")).toBe(false);
      expect(await response.text()).toContain(`"protocolVersion":"${protocolVersion}"`);
    },
  );

  test.each(["*/*", "application/json"])("a client that accepts %s gets plain JSON", async (Accept) => {
    const params = { name: "execute_calculation", arguments: { expression: "6*7" } };
    expect(await (await post({ method: "tools/call", params }, { Accept })).json()).toMatchObject({
      result: { structuredContent: { data: { result: "42" } } },
    });
    expect((await post(`"${"x".repeat(1024 * 1024)}"`, { Accept })).status).toBe(413);
  });

  test("another site's Origin is 403, and a login cookie 401", async () => {
    const list = { method: "tools/list" };
    expect((await post(list, { Origin: office.url })).status).toBe(200);
    for (const Origin of ["https://other.example", "null"])
      expect((await post(list, { Origin })).status).toBe(403);
    const { name, value } = await (await office.runtime.gate.logins()).logIn(ada.email, PASSWORD);
    const headers = { Cookie: `${name}=${encodeURIComponent(value)}`, Origin: office.url };
    expectError(await office.rawAnswer("POST", "/api/mcp", headers), "AUTHENTICATION_ERROR");
  });

  test("a broken or huge body is refused", async () => {
    expect(await (await post("{oops")).json()).toMatchObject({ error: { code: -32700 } });
    expect((await post(`"${"x".repeat(1024 * 1024)}"`)).status).toBe(413);
    expect((await office.raw("GET", "/api/mcp", { Authorization: `Bearer ${ada.token}` })).status).toBe(405);
  });
});
