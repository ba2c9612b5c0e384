import { type Command, Option } from "commander";
import type { Session } from "./desk/session";
import type { Program } from "./program";

const accounts = () => import("./commands/accounts");
const approvals = () => import("./commands/approvals");
const tools = () => import("./commands/tools");

function withCallOptions(program: Program, command: Command): Command {
  const t = program.t.bind(program);
  return command
    .option(
      "--input <json>",
      t("as JSON, @FILE, or - for standard input; flags win", "JSON、@文件，或用 - 表示标准输入；选项优先"),
    )
    .option(
      "--idempotency-key <key>",
      t("a repeat with this key does nothing new", "用同一个键重复调用不会再次执行"),
    )
    .option(
      "--yes",
      t("approve its cards unread; recorded as delegated", "不经查看直接批准卡片，并记录为委托批准"),
    );
}

function defineTools(program: Program): void {
  const { root } = program;
  const t = program.t.bind(program);
  const ask = program
    .deskCommand(root, "ask", "ask the assistant", "向助手提问")
    .argument("<text...>", t('what to ask; "-" stands for standard input', '要问的内容；"-" 表示标准输入'))
    .option(
      "--attach <file>",
      t("send a file along; repeat for more", "附带一个文件，可重复"),
      (file, files: string[] = []) => [...files, file],
    )
    .option("--continue", t("go on in your latest chat", "继续最近的对话"))
    .addOption(new Option("--chat <id>", t("go on in this chat", "继续指定的对话")).conflicts("continue"));
  program.onDesk(ask, async () => (await import("./commands/ask")).ask);

  program.onDesk(
    program.deskCommand(root, "tools", "list the tools", "列出所有工具"),
    async () => (await tools()).listTools,
  );
  const tool = program
    .deskCommand(
      root,
      "tool [name]",
      'run a tool; "tool NAME --help" shows its parameters',
      '运行工具；"tool 名称 --help" 可查看其参数',
    )
    .usage("NAME [--some-param VALUE]... [options]");
  program.onNamed(withCallOptions(program, tool), async () => {
    const { runTool, describeTool } = await tools();
    return { run: runTool, describe: describeTool };
  });
}

function defineDecisions(program: Program): void {
  const { root } = program;
  const t = program.t.bind(program);
  const onVerb = (command: Command, verb: "decline" | "undo" | "arrived" | "resend") =>
    program.onDesk(command, async () => {
      const { applyVerb } = await approvals();
      return (session: Session, id: string, { reason }: { reason?: string }) =>
        applyVerb(session, verb, id, { reason });
    });

  const cards = program.deskCommand(
    root,
    "approvals",
    "show and decide the cards that wait for you",
    "查看并处理等待你批准的卡片",
  );
  program.onDesk(cards, async () => (await approvals()).listCards);
  const show = program.deskCommand(cards, "show <id>", "show one card or receipt", "显示一张卡片或回执");
  program.onDesk(show, async () => (await approvals()).showAction);
  const approve = program
    .deskCommand(cards, "approve <id>", "approve a card, and wait for its end", "批准卡片并等待其完成")
    .option(
      "--revision <n>",
      t("the revision that you read; an edited card needs it", "你所查看的版本；修改过的卡片必须提供"),
      program.wholeNumber,
    );
  program.onDesk(approve, async () => (await approvals()).approveCard);
  const decline = program
    .deskCommand(
      cards,
      "decline <id>",
      "decline a card, or cancel a message that has not left",
      "拒绝卡片，或取消尚未发出的消息",
    )
    .option("--reason <text>", t("the assistant is told this", "助手会得知此原因"));
  onVerb(decline, "decline");
  onVerb(
    program.deskCommand(
      cards,
      "arrived <id>",
      "say that a send in doubt did arrive",
      "确认状态不明的消息已送达",
    ),
    "arrived",
  );
  onVerb(
    program.deskCommand(
      cards,
      "resend <id>",
      "make a new card from one that has ended",
      "根据已结束的操作生成新卡片",
    ),
    "resend",
  );

  const actions = program
    .deskCommand(root, "actions", "list what was done, newest first", "列出已做的操作，最新的在前")
    .option("--state <state>", t("such as succeeded, failed or unknown", "如 succeeded、failed、unknown"))
    .option("--tool <name>", t("only this tool's", "只看此工具的操作"))
    .option("--limit <n>", t("how many", "数量"), "20")
    .option("--cursor <cursor>", t("where the page starts", "本页的起始位置"));
  program.onDesk(actions, async () => (await approvals()).listActions);
  onVerb(program.deskCommand(root, "undo <id>", "undo an action", "撤销一个操作"), "undo");
}

function defineImport(program: Program): void {
  const t = program.t.bind(program);
  const command = program
    .deskCommand(
      program.root,
      "import",
      "store files and folders in Files, and .ics files in the calendar",
      "把文件和文件夹存入“文件”，把 .ics 文件导入日历",
    )
    .argument(
      "<path...>",
      t(
        "a folder keeps its name and structure; write FOLDER/. for only what is in it",
        "文件夹会保留名称和结构；只导入其中的内容请写成 文件夹/.",
      ),
    )
    .option(
      "--to <folder>",
      t(
        'the folder to put them in; "team" shares them (default: the top level)',
        '存入哪个文件夹；"team" 表示共享（默认：顶层）',
      ),
    );
  program.onDesk(command, async () => (await import("./commands/import")).importPaths);
}

function defineServer(program: Program): void {
  const { root } = program;
  const t = program.t.bind(program);
  program
    .command(root, "serve", "serve the pages and the API", "提供页面和 API 服务")
    .option("--port <n>", t("port to listen on (default: 3000)", "监听的端口（默认：3000）"))
    .option(
      "--host <address>",
      t("address to listen on (default: 127.0.0.1)", "监听的地址（默认：127.0.0.1）"),
    )
    .addOption(new Option("--dev").hideHelp())
    .action(async ({ port, host, dev }) => (await import("./serve")).serve({ port, host, dev }));

  const mcp = program
    .command(
      root,
      "mcp",
      "serve the tools to an MCP client on stdio",
      "通过标准输入输出向 MCP 客户端提供工具",
    )
    .option(
      "--user <email>",
      t("whom it acts for, if there are several users", "有多个用户时，指定代表谁操作"),
    )
    .option("--read-only", t("let the client change nothing", "客户端不能做任何更改"))
    .option(
      "--tools <list>",
      t("only these: chat, core, areas or names", "只提供这些工具：chat、core、分组或名称"),
    );
  program.onFolder(mcp, async () => {
    const { keepStdoutClear, serveMcp } = await import("./commands/mcp");
    keepStdoutClear();
    return serveMcp;
  });

  const users = program.command(root, "user", "manage accounts", "管理账号");
  const add = program
    .command(
      users,
      "add",
      "add an account; the first one is an administrator",
      "添加账号；第一个账号是管理员",
    )
    .requiredOption("--name <name>")
    .requiredOption("--email <email>")
    .option(
      "--password <password>",
      t(
        "at least 8 characters (default: a random one, printed once)",
        "至少 8 个字符（默认：随机生成，只显示一次）",
      ),
    )
    .option(
      "--time-zone <zone>",
      t("such as Asia/Shanghai (default: this machine's)", "如 Asia/Shanghai（默认：本机时区）"),
    )
    .addOption(new Option("--language <code>").choices(["en", "zh"]).default("en"))
    .option("--admin", t("may change the team's settings", "可以修改团队设置"));
  program.onFolder(add, async () => (await accounts()).addUser);

  const tokens = program.command(root, "token", "manage API tokens", "管理 API 令牌");
  const create = program
    .command(
      tokens,
      "create",
      "make a token for the HTTP API, printed once",
      "创建 HTTP API 令牌，只显示一次",
    )
    .option(
      "--user <email>",
      t("whose token (may be left out when there is one user)", "令牌属于谁（只有一个用户时可省略）"),
    )
    .option(
      "--name <name>",
      t('what Settings lists it as (default: "Command line")', '在设置中显示的名称（默认："Command line"）'),
    )
    .option("--read-only", t("let the token change nothing", "令牌不能做任何更改"))
    .option(
      "--can-approve",
      t("let the token approve cards on that user's behalf", "允许令牌代表该用户批准卡片"),
    );
  program.onFolder(create, async () => (await accounts()).createToken);
}

export function defineCommands(program: Program): void {
  defineTools(program);
  defineDecisions(program);
  defineImport(program);
  defineServer(program);
}
