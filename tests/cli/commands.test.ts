import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import stringWidth from "string-width";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import type { RunSummary } from "@/lib/workflows/run/summary";
import { type Member, useHarness } from "../api/harness";
import { type ModelServer, startModelServer } from "../support/model-server";
import { BIN } from "../support/office";
import { type SmtpServer, startSmtpServer } from "../support/smtp-server";
import { cliWith } from "./in-process";

let smtp: SmtpServer;
let model: ModelServer;
const harness = useHarness(async () => {
  [smtp, model] = await Promise.all([startSmtpServer(), startModelServer()]);
  return {
    DESKHAND_SMTP_URL: smtp.url,
    DESKHAND_MAIL_FROM: "desk@example.com",
    OPENAI_BASE_URL: model.url,
    DESKHAND_MODEL: "scripted",
  };
});
afterEach(() => smtp.behave({}));
afterAll(() => Promise.all([smtp.close(), model.close()]));

const mail = (content: string) => ({ to_user: "kim@partner.example", subject: "Hello", content });
const send = (content: string) => ["tool", "send_message", "--input", JSON.stringify(mail(content))];
const mailsWith = (content: string) => smtp.received.filter(({ text }) => text.includes(content));

/** Writes a mail, and then says what became of it. */
function scriptMail(content: string) {
  model.script(({ results }) =>
    results.length > 0
      ? { text: "All done." }
      : { text: "Writing it.", calls: [{ name: "send_message", input: mail(content) }] },
  );
}

describe.each(["folder", "server"])("on the %s", (place) => {
  let me: Member;
  beforeAll(async () => void (me = await harness.join(place)));
  const cli =
    place === "folder"
      ? cliWith(
          () => harness.environment(),
          () => ["--user", me.email],
        )
      : cliWith(() => ({ DESKHAND_SERVER: harness.url, DESKHAND_TOKEN: me.token }));

  test("a call gives HTTP's result, shares its keys, and can be undone", async () => {
    const { code, ...made } = await cli.json([
      "tool",
      "create_task",
      "--title",
      "Budget",
      "--idempotency-key",
      "k",
    ]);
    expect({ code, status: 200, ...made }).toEqual({
      code: 0,
      ...(await me.tool("create_task", { title: "Budget" }, "k")),
    });
    expect(await cli.json(`undo ${made.action.id}`)).toMatchObject({
      code: 0,
      data: { action: { state: "undone" } },
    });
  });

  test("a send waits without a terminal, and --yes is recorded as delegation", async () => {
    const waiting = await cli.text(send(`${place} first`));
    expect(waiting).toMatchObject({ code: 3, stdout: "" });
    const id = /approvals approve (\w+)/.exec(waiting.stderr)![1]!;
    await me.decide(id, "edit", { revision: 1, input: mail(`${place} edited`) });
    expect(await cli.json(`approvals approve ${id}`)).toMatchObject({
      code: 1,
      error: { field: "revision" },
    });
    expect(await cli.json(`approvals approve ${id} --revision 2`)).toMatchObject({
      code: 0,
      data: { action: { state: "succeeded" } },
    });
    expect([mailsWith(`${place} first`).length, mailsWith(`${place} edited`).length]).toEqual([0, 1]);

    smtp.behave({ dropAt: "after-dot" });
    const { code, action } = await cli.json([...send(`${place} doubt`), "--yes"]);
    expect([code, action.state]).toEqual([1, "unknown"]);
    expect(action.history.find(({ decision }) => decision)).toMatchObject({ delegated: true });
  });

  test("ask streams, asks at a terminal, goes on after the answer, and continues the chat", async () => {
    scriptMail(`${place} asked`);
    const asking = cli.start("ask write to Kim", { columns: 80 });
    await asking.shows("Approve?");
    expect(mailsWith(`${place} asked`)).toHaveLength(0);
    asking.stdin.write("what\ny\n");
    const { stderr, ...rest } = await asking.ended;
    expect(rest).toEqual({ code: 0, stdout: "Writing it.\nAll done.\n" });
    expect(stderr).toMatch(/^→ send_message .*│ > \w+ asked\n.*Sent · /s);
    expect(mailsWith(`${place} asked`)).toHaveLength(1);

    model.script(({ messages }) => ({
      text: `You began with: ${messages[0]!.text.includes("write to Kim")}`,
    }));
    expect(await cli.json("ask --continue -", { input: "And?" })).toMatchObject({
      data: { text: "You began with: true" },
    });
  });

  test("Ctrl-C stops a reply", async () => {
    model.script(({ closed }) => ({
      text: (async function* () {
        yield "Once upon";
        await closed;
      })(),
    }));
    const asking = cli.start("ask a long story");
    await asking.shows("Once upon");
    asking.interrupt();
    expect(await asking.ended).toMatchObject({ code: 130, stdout: "Once upon\n" });
    const [chat] = (await harness.runtime.chats.list(me.user, {})).chats;
    expect((await me.chat(chat!.id)).messages.at(-1)!.metadata!.state).toBe("stopped");
  });

  test("a workflow is imported, shows its steps, pauses at a declined card, and is retried", async () => {
    const yaml = `name: Tell Kim
inputs: [{ name: some_sum }]
steps:
  - { tool: execute_calculation, input: { expression: $inputs.some_sum }, as: sum }
  - { tool: send_message, input: { to_user: kim@partner.example, subject: Sum, content: "${place} sum {{$sum.result}}" } }
`;
    expect(await cli.json("workflow import -", { input: yaml })).toMatchObject({ code: 0 });
    expect((await cli.text(["workflow", "export", "Tell Kim"])).stdout).toMatch(/^name: Tell Kim\n/);
    expect(await cli.json(["workflow", "run", "Tell Kim"])).toMatchObject({ code: 2 });

    const paused = await cli.text(["workflow", "run", "Tell Kim", "--some-sum", "-5+3"], {
      columns: 80,
      input: "n\n",
    });
    expect(paused.code).toBe(3);
    expect(paused.stderr).toMatch(/\n1 of 2 .*\n2 of 2 .*Approve\?/s);
    const id = /workflow retry (\w+)/.exec(paused.stderr)![1]!;
    expect(await cli.json(`workflow retry ${id} --yes`)).toMatchObject({
      code: 0,
      data: { run: { state: "succeeded" } },
    });
    expect(mailsWith(`${place} sum -2`)).toHaveLength(1);
  });

  test("import stores a file once", async () => {
    const path = join(harness.dataDir, "季度 50%#.md");
    writeFileSync(path, "Plan");
    expect(await cli.json(["import", path])).toMatchObject({ code: 0, data: { added: 1 } });
    expect(await cli.json(["import", path])).toMatchObject({ code: 0, data: { unchanged: 1 } });
    expect(await me.tool("read_file", { path: "季度 50%#.md" })).toMatchObject({ data: { text: "Plan" } });
  });
});

describe("flags and output", () => {
  let me: Member;
  beforeAll(async () => void (me = await harness.join("Fay")));
  const cli = cliWith(() => ({ DESKHAND_SERVER: harness.url, DESKHAND_TOKEN: me.token }));

  test.each([
    [
      "--content -h --to-user me --cc a@x.example --cc b@x.example --subject=--yes",
      { content: "-h", subject: "--yes", cc: ["a@x.example", "b@x.example"] },
    ],
    [
      '--input {"content":"a","to_user":"me"} --content 007 --no-reply-all',
      { content: "007", reply_all: false },
    ],
    ["--to-user me -- --content b", { content: "b" }],
  ])("send_message %s", async (flags, input) => {
    expect(await cli.json(`tool send_message ${flags}`)).toMatchObject({ code: 3, action: { input } });
  });

  test.each([
    ["tool", 2, /no name/],
    ["tool dance", 2, /no tool "dance"/],
    ["tool create_task", 2, /title is missing/],
    ["tool create_task --title Send the budget", 2, /extra word "the"/],
    ["tool create_task --title Budget --colour red", 2, /no field "colour"/],
    ["tool create_task --title Budget -- --user mira", 2, /no field "user"/],
    ["tool create_task --title One --title Two", 2, /one value/],
    ["tool create_task --title Budget --idempotency-key=", 2, /1 to 255/],
    ["tool create_task --input [1]", 2, /one JSON object/],
    ["tool send_message --to-user me --content --yes", 2, /--content needs a value/],
    ["tool send_message --to-user me --content Hi --yes=false", 2, /takes no value/],
    ["tool create_task --input @missing.json", 1, /no such file/],
    ["tool create_task --title Budget --priority soon", 1, /priority must be/],
    ["approvals approve nothing", 1, /no action/],
    ["ask Hello --chat 0b9c1f5e-6a52-4c0e-9d3b-2f6f4f1d7a10", 1, /chat/],
    ["tools --token wrong", 1, /valid token/],
    ["tools --user ada@example.com", 2, /Leave --user out/],
    ["token create", 2, /only on the data folder/],
  ])("deskhand %s exits with %i", async (line, code, message) => {
    expect(await cli.json(line)).toMatchObject({
      code,
      ok: false,
      error: { message: expect.stringMatching(message) as string },
    });
  });

  test("help comes from the schema, in the shell's language", async () => {
    const { stdout } = await cli.text("tool create_event --help", { env: { LANG: "zh_CN.UTF-8" } });
    expect(stdout).toMatch(
      /--title <text> +标题 \(必填.*--\[no-\]all-day.*示例：\n {2}deskhand tool create_event --title /s,
    );
  });

  test("tables line up in Chinese, fit the terminal, and show control characters as codes", async () => {
    await me.tool("create_task", { title: "准备季度预算报告，并发给财务部门审核", due_date: "2070-01-01" });
    await me.tool("create_task", {
      title: "Plain",
      due_date: "2070-01-02",
      notes: "a\x1b[2J\u009b\u202e\nb",
    });
    for (const columns of [44, 100]) {
      const lines = (await cli.text("tool list_tasks", { columns })).stdout.split("\n");
      expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(columns);
      const starts = lines
        .slice(0, 3)
        .map((line) => stringWidth(line.slice(0, line.search(/due_date|2070/))));
      expect(new Set(starts).size).toBe(1);
    }
    expect((await cli.text("tool list_tasks")).stdout).toContain("\ta<U+001B>[2J<U+009B><U+202E> b\t");
    expect((await cli.text("tool list_tasks --output json")).stdout).not.toMatch(/[\x1b\u009b\u202e]/);
  });

  test("a message for later is approved, and says when it leaves", async () => {
    const args = [...send("later"), "--send-at", "tomorrow 9:00", "--yes", "--idempotency-key", "later"];
    const { code, stderr } = await cli.text(args);
    expect(code).toBe(0);
    expect(stderr).toMatch(/^Leaves .*09:00 · E-mail: kim@.*Only a running server sends it/s);
    const again = await me.tool("send_message", { ...mail("later"), send_at: "tomorrow 9:00" }, "later");
    expect(again).toMatchObject({ status: 200, ok: true, data: null, action: { state: "queued" } });
    expect({ ...(await cli.json(args)), status: 200 }).toEqual({ ...again, code: 0 });
  });

  test("a token follows no redirect, and goes unencrypted only to loopback unless allowed", async () => {
    const paths: string[] = [];
    const proxy = createServer(({ url }, response) => {
      paths.push(url!);
      response.writeHead(307, { Location: "/elsewhere" }).end();
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    const { port } = proxy.address() as AddressInfo;
    try {
      expect((await cli.json(`tools --server http://127.0.0.1:${port}`)).error.message).toContain("redirect");
      // This address reaches the same listener, but is not one of loopback's names.
      expect(await cli.json(`tools --server http://0.0.0.0:${port}`)).toMatchObject({ code: 2 });
      expect(paths).toEqual(["/api/v1/tools"]);
      expect((await cli.json(`tools --server http://0.0.0.0:${port} --allow-http`)).error.message).toContain(
        "redirect",
      );
    } finally {
      proxy.close().closeAllConnections();
    }
  });
});

test("a server on port 0 puts its real port in a notice's link", async () => {
  const me = await harness.join("Pia");
  await me.request("PUT", "/notices/settings", { channel: "email" });
  await me.request("POST", "/notices/settings/test", {});
  expect(mailsWith(`:${new URL(harness.url).port}/notices`)).toHaveLength(1);
});

describe("with no server", () => {
  let me: Member;
  beforeAll(async () => {
    await harness.stop("SIGTERM");
    me = await harness.join("Nora");
  });
  const cli = cliWith(() => harness.environment());
  const as = (...args: string[]) => ["--user", me.email, ...args];
  const call = (name: string, input: object) =>
    harness.runtime.callTool(
      { user: me.user, surface: "http", requestId: "test", canApprove: false },
      name,
      input,
    );

  test("approving carries on the turn that waits, and nobody else's", async () => {
    const { db } = harness.runtime.platform;
    const other = await db.turn.findFirstOrThrow({ where: { state: "stopped" } });
    await db.turn.update({ where: { id: other.id }, data: { state: "queued" } });
    scriptMail("woken");
    const { code, action } = await cli.json(as("ask", "write to Kim"));
    expect(code).toBe(3);
    const { stdout } = await cli.text(as("approvals", "approve", action.id));
    expect(stdout).toMatch(/^Sent · .*\nAll done\.\n$/);
    expect(await db.turn.findUnique({ where: { id: other.id } })).toMatchObject({ state: "queued" });
  });

  test("approving carries on the run that waits, also through a retry's backoff", async () => {
    const steps = [
      { tool: "send_message", input: mail("from a run") },
      { tool: "read_file", input: { path: "late.md" }, on_error: "retry", as: "file" },
    ];
    await call("save_workflow", { name: "Patient", steps });
    const { code, data, action } = await cli.json<RunSummary>(as("workflow", "run", "Patient"));
    expect([code, data.state]).toEqual([3, "waiting"]);
    const approving = cli.start(as("approvals", "approve", action.id));
    await approving.shows("of step 2 failed");
    await call("write_file", { path: "late.md", content: "Here" });
    expect(await approving.ended).toMatchObject({ code: 0 });
    expect(await harness.runtime.runs.get(me.user, data.run_id)).toMatchObject({
      outputs: { file: { text: "Here" } },
    });
  });

  /** A real process, once the mail server holds its message. */
  async function sending(content: string) {
    let release = () => {};
    smtp.behave({ holdAfterDot: new Promise<void>((resolve) => (release = resolve)) });
    const arrived = smtp.waitFor(smtp.received.length + 1);
    const args = as(...send(content), "--yes", "--idempotency-key", content);
    const child = spawn(process.execPath, [BIN, ...args], { env: harness.environment() });
    await arrived;
    return { child, release, repeat: () => cli.json(args) };
  }

  test("Ctrl-C lets a send that has begun finish", async () => {
    const { child, release, repeat } = await sending("interrupted");
    const exited = once(child, "exit");
    child.kill("SIGINT");
    await once(child.stderr, "data");
    release();
    expect(await exited).toEqual([130, null]);
    expect(await repeat()).toMatchObject({ code: 0, action: { state: "succeeded" } });
    expect(mailsWith("interrupted")).toHaveLength(1);
  });

  test("a repeat finds that a killed command's send is in doubt, and does not send it again", async () => {
    const { child, release, repeat } = await sending("killed");
    child.kill("SIGKILL");
    await once(child, "exit");
    release();
    expect(await repeat()).toMatchObject({ code: 1, action: { state: "unknown" } });
    expect(mailsWith("killed")).toHaveLength(1);
  });

  test("a closed pipe ends quietly", async () => {
    const child = spawn(process.execPath, [BIN, "--help"]);
    child.stdout.destroy();
    expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
  });
});

test("a simple call loads no heavy library", () => {
  const loaded = JSON.parse(readFileSync(join(BIN, "../../loaded-at-start.json"), "utf8")) as Record<
    string,
    number
  >;
  const heavy =
    /^(@ai-sdk\/openai|@modelcontextprotocol|ai$|axios|date-holidays|docx|imapflow|pg$|sanitize-html|string-width|unpdf|web-push|yaml)/;
  expect(Object.keys(loaded)).toContain("@prisma/client");
  expect(Object.keys(loaded).filter((name) => heavy.test(name))).toEqual([]);
  // Load a new library on first use rather than raise this.
  expect(Object.values(loaded).reduce((sum, bytes) => sum + bytes)).toBeLessThan(6_500_000);
});
