import type { Reply } from "../support/model-server";
import { button, card, expect, lastReply, railLink, say, test } from "./fixtures";

const LANGUAGES = {
  English: {
    locale: "en-GB",
    ask: {
      calendar: "Check my schedule for next week",
      calculate: "Calculate (15 + 7) * 3",
      search: "Search for documents containing 'product'",
      task: "Create a task: finish the project report by Friday, high priority",
    },
    input: { week: "next week", query: "product", title: "finish the project report", due: "Friday" },
    see: {
      event: "Product roadmap review",
      document: "Product roadmap",
      priority: "High",
      friday: "Fri",
      fromChat: "From chat",
    },
    colleague: "Mira",
    tell: (text: string) => `Send a message to Mira: ${text}`,
    ui: {
      tasks: "Tasks",
      inbox: "Inbox",
      sent: "Sent",
      send: "Send",
      edit: "Edit",
      save: "Save",
      text: "Text",
      decline: "Decline",
    },
  },
  Chinese: {
    locale: "zh-CN",
    ask: {
      calendar: "帮我查一下下周的日程安排",
      calculate: "计算 (15 + 7) * 3 的结果",
      search: "搜索包含'产品'的文档",
      task: "创建一个任务：周五前完成项目报告，优先级高",
    },
    input: { week: "下周", query: "产品", title: "完成项目报告", due: "周五前" },
    see: {
      event: "产品路线图评审",
      document: "产品路线图",
      priority: "高",
      friday: "周五",
      fromChat: "来自对话",
    },
    colleague: "李娜",
    tell: (text: string) => `给李娜发消息：${text}`,
    ui: {
      tasks: "任务",
      inbox: "收件箱",
      sent: "已发送",
      send: "发送",
      edit: "编辑",
      save: "保存",
      text: "正文",
      decline: "拒绝",
    },
  },
};

for (const [language, { locale, ask, input, see, colleague, tell, ui }] of Object.entries(LANGUAGES)) {
  for (const withModel of [false, true]) {
    test.describe(`${language}, ${withModel ? "with the scripted model" : "in basic mode"}`, () => {
      test.use({ locale, withModel });
      test.beforeEach(({ model }) => {
        const calls: Record<string, Reply["calls"]> = {
          [ask.calendar]: [{ name: "query_calendar", input: { start_date: input.week } }],
          [ask.calculate]: [{ name: "execute_calculation", input: { expression: "(15 + 7) * 3" } }],
          [ask.search]: [{ name: "search_documents", input: { query: input.query } }],
          [ask.task]: [
            { name: "create_task", input: { title: input.title, due_date: input.due, priority: "high" } },
          ],
        };
        model.script(({ lastUserText, results }) => {
          if (results.length > 0) return { text: "OK." };
          const asked = lastUserText.split("\n").at(-1)!;
          const send = {
            name: "send_message",
            input: { to_user: colleague, content: asked.slice(tell("").length) },
          };
          return { calls: calls[asked] ?? [send] };
        });
      });

      test("reads the calendar, calculates, searches, and puts a task on the dashboard", async ({ desk }) => {
        await expect(await say(desk, ask.calendar)).toContainText(see.event);
        await expect(await say(desk, ask.calculate)).toContainText("= 66");
        await expect((await say(desk, ask.search)).getByRole("link").first()).toContainText(see.document);
        await expect(await say(desk, ask.task)).toContainText(input.title, { ignoreCase: true });
        const chat = desk.url();

        await railLink(desk, ui.tasks).first().click();
        const row = desk.getByRole("listitem").filter({ hasText: input.title });
        await expect(row).toContainText(see.priority);
        await expect(row).toContainText(see.friday);
        await row.getByRole("link", { name: see.fromChat }).click();
        await expect(desk).toHaveURL(chat);
      });

      test("sends one message as drafted and one as edited, and not the declined one", async ({
        desk,
        smtp,
      }) => {
        await say(desk, tell("first draft"), "waiting");
        await button(card(desk, "pending"), ui.send).click();
        await expect(lastReply(desk)).toHaveAttribute("data-reply", "done");

        await say(desk, tell("second draft"), "waiting");
        await button(card(desk, "pending"), ui.edit).click();
        await card(desk, "pending").getByLabel(ui.text).fill("second, edited");
        await button(card(desk, "pending"), ui.save).click();
        await button(card(desk, "pending"), ui.send).click();
        await expect(lastReply(desk)).toHaveAttribute("data-reply", "done");

        await say(desk, tell("third draft"), "waiting");
        await button(card(desk, "pending"), ui.decline).click();
        await card(desk, "pending").getByRole("textbox").fill("not today");
        await button(card(desk, "pending"), ui.decline).click();
        await expect(card(desk, "declined")).toContainText("not today");
        await expect(lastReply(desk)).toHaveAttribute("data-reply", "done");

        await railLink(desk, ui.inbox).click();
        await desk.getByRole("link", { name: ui.sent, exact: true }).click();
        await expect(desk.locator("main li a")).toHaveText([/second, edited$/, /first draft$/]);
        expect(smtp.received).toEqual([]);
      });
    });
  }
}

test.describe("with the scripted model", () => {
  test.use({ withModel: true });

  test("reads the calendar before it makes the task", async ({ desk, model }) => {
    model.script(({ results }) => {
      if (results.length === 0)
        return { calls: [{ name: "query_calendar", input: { start_date: "next Wednesday" } }] };
      if (results.length > 1) return { text: "You have **one** meeting, so I made the task." };
      expect(results[0]).toContain("One-to-one with Mira");
      return {
        calls: [{ name: "create_task", input: { title: "Prepare the slides", due_date: "next Wednesday" } }],
      };
    });
    const reply = await say(
      desk,
      "Check next Wednesday, and if I have time make a task to prepare the slides",
    );
    await expect(reply.locator("section")).toHaveText([/One-to-one with Mira/, /Prepare the slides.*Wed/]);
    await expect(reply.locator("strong")).toHaveText("one");
  });
});

test("every suggestion in the empty chat works", async ({ desk, office }) => {
  await railLink(desk, "New chat").click();
  const suggestions = desk.locator("main .card button");
  await expect(suggestions).toHaveCount(7);
  for (let index = 0; index < 7; index++) {
    await desk.goto(`${office.url}/new`, { waitUntil: "networkidle" });
    await suggestions.nth(index).click();
    await expect(lastReply(desk).locator("section, table")).toBeVisible();
    await expect(lastReply(desk).locator("form")).toHaveCount(0);
  }
});
