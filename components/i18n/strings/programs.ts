import type { Strings } from "./strings";

export const PROGRAMS = {
  programs: {
    tokens: ["API tokens", "API 令牌"],
    tokensHint: [
      "A token lets a script or another assistant act as you.",
      "脚本或其他助手可凭令牌以你的身份操作。",
    ],
    noTokens: ["You have none yet. Make one for each program.", "还没有令牌。建议为每个程序各建一个。"],
    name: ["Token name", "令牌名称"],
    nameHint: ["What will use it, such as Claude Code.", "填写用途，如 Claude Code。"],
    access: ["What it may do", "权限"],
    read: ["Read only", "只读"],
    readHint: [
      "It reads all that you can see, and changes nothing.",
      "可读取你能看到的全部内容，不能做任何更改。",
    ],
    write: ["Read and write", "读写"],
    writeHint: ["Whatever it sends waits for your approval.", "它要发出的内容都需等你批准。"],
    approve: ["Read, write and approve", "读写并可批准"],
    approveHint: [
      "It can send in your name without asking. For your own scripts, never for an AI agent.",
      "它可以不经询问就以你的名义发送。仅用于你自己的脚本，切勿交给 AI 智能体。",
    ],
    create: ["Make token", "创建令牌"],
    created: ["The token is made.", "令牌已创建。"],
    newToken: ["New token: {name}", "新令牌：{name}"],
    shownOnce: ["Copy it now. It is not shown again.", "请立即复制，之后不会再显示。"],
    madeOn: ["Made {day}", "创建于 {day}"],
    usedAt: ["Last used {when}", "上次使用：{when}"],
    neverUsed: ["Never used", "从未使用"],
    revoke: ["Revoke", "撤销"],
    revokeNamed: ["Revoke {name}", "撤销 {name}"],
    revokeWarning: [
      "Whatever uses it stops working at once. This cannot be undone.",
      "使用此令牌的程序会立即失效，且无法恢复。",
    ],

    mcp: ["Use from Claude or Cursor", "在 Claude 或 Cursor 中使用"],
    mcpHint: [
      "Any MCP client can use your tools. What it wants to send waits on a card that only you can approve.",
      "任何 MCP 客户端都可以使用你的工具。它要发出的内容会生成卡片，只有你能批准。",
    ],
    client: ["Client", "客户端"],
    claudeCode: ["Claude Code", "Claude Code"],
    claudeCodeSteps: ["Run this in a terminal.", "在终端中运行以下命令。"],
    cursor: ["Cursor", "Cursor"],
    cursorSteps: ["Add this to ~/.cursor/mcp.json.", "将以下内容加入 ~/.cursor/mcp.json。"],
    claudeDesktop: ["Claude Desktop", "Claude Desktop"],
    claudeDesktopSteps: [
      "Add this to claude_desktop_config.json, and restart it. It needs Node.js, and fetches mcp-remote, which is not ours.",
      "将以下内容加入 claude_desktop_config.json 后重启。需要 Node.js，并会下载第三方程序 mcp-remote。",
    ],
    stdio: ["Claude Desktop, on the server’s own machine", "Claude Desktop（与服务器在同一台电脑）"],
    stdioSteps: [
      "Add this to claude_desktop_config.json, and restart it. It needs no token.",
      "将以下内容加入 claude_desktop_config.json 后重启。无需令牌。",
    ],
    needsToken: ["In place of TOKEN, put one that cannot approve.", "请将 TOKEN 换成没有批准权限的令牌。"],
    holdsToken: ["This holds the token that you just made.", "其中已填入你刚创建的令牌。"],
    untried: [
      "Tested with the official MCP client, and never with this program itself.",
      "已用官方 MCP 客户端测试，但未在此程序中实际试用。",
    ],

    waiting: ["Waiting for you", "等待你的批准"],
    receipt: ["Receipt", "操作回执"],
    allCards: ["All approvals", "全部待批准"],
    newerCard: ["Open the card that was made from this one", "打开据此新建的卡片"],

    basics: [
      "<link>Make a token</link>, and put it in <code>DESKHAND_TOKEN</code>. An answer holds <code>ok</code>, <code>data</code> and <code>error</code>, and a change also its <code>action</code>. Send an <code>Idempotency-Key</code> header with a tool’s call to make a repeat harmless.",
      "先<link>创建令牌</link>，并存入 <code>DESKHAND_TOKEN</code>。响应包含 <code>ok</code>、<code>data</code> 和 <code>error</code>，更改类调用另带 <code>action</code>。调用工具时加上 <code>Idempotency-Key</code> 请求头，重复调用就不会再次执行。",
    ],
    errors: ["Error codes", "错误代码"],
    search: ["Search calls and fields", "搜索接口和字段"],
    count: ["{count, plural, one {# call} other {# calls}}", "{count} 个接口"],
    noMatch: ["No call matches", "没有匹配的接口"],
    noMatchHint: [
      "Try fewer words. A tool that is turned off is not listed.",
      "请减少关键词再试。已关闭的工具不会列出。",
    ],
    asks: ["Needs approval", "需批准"],
    required: ["required", "必填"],
    query: ["Query", "查询参数"],
    body: ["JSON body", "JSON 请求体"],
    data: ["Data in the answer", "响应中的 data"],
    takes: ["The body is the file: {type}.", "请求体即文件内容：{type}。"],
    gives: ["Answers with {types}.", "返回 {types}。"],
  },
} satisfies Strings;
