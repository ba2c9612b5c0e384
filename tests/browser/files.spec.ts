import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import { button, expect, railLink, test } from "./fixtures";

const row = (page: Page, path: string) => page.locator(`[data-path="${path}"]`);
const place = (page: Page, name: string) =>
  page.getByRole("group", { name: "Places" }).getByRole("link", { name });

const pick = (page: Page, name: string, text: string) =>
  page.locator("input[type=file][multiple]").setInputFiles({ name, mimeType: "", buffer: Buffer.from(text) });

/** A drop from the desktop, which the page's own events cannot imitate for a folder. */
async function drop(page: Page, files: string[]) {
  const browser = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await browser.send("Input.dispatchDragEvent", {
      type,
      x: 800,
      y: 600,
      data: { items: [], files, dragOperationsMask: 1 },
    });
}

test("files are dropped, replaced, renamed, moved, shared, deleted and restored", async ({ desk }, info) => {
  const disk = info.outputPath();
  for (const path of ["合同/2027/lease.txt", "合同/.DS_Store", "memo.txt", "team/diary.txt"]) {
    mkdirSync(dirname(join(disk, path)), { recursive: true });
    writeFileSync(join(disk, path), path);
  }
  await railLink(desk, "Files").click();
  await expect(row(desk, "sample")).toBeVisible();
  await drop(
    desk,
    ["合同", "memo.txt", "team"].map((name) => join(disk, name)),
  );
  const tray = desk.getByRole("region", { name: "Uploads" });
  await expect(tray).toContainText(/2 of 3 uploaded, 1 failed.*team\/diary.txt.*合同\/2027\/lease.txt/);

  await pick(desk, "memo.txt", "second");
  await button(tray, "Replace").click();
  await expect(tray).toContainText("Replaced");
  await button(tray, "Close").click();

  await row(desk, "memo.txt").getByRole("link").press("r");
  await desk.keyboard.type("note");
  await desk.keyboard.press("Enter");
  await row(desk, "note.txt").getByRole("combobox").selectOption("Report");
  await expect(desk.getByText("Type changed to Report")).toBeVisible();
  await row(desk, "note.txt").dragTo(row(desk, "合同"));
  await expect(row(desk, "note.txt")).toBeHidden();

  await row(desk, "合同").getByRole("link").click();
  await row(desk, "合同/note.txt").getByRole("checkbox").check();
  await button(desk, "Move…").click();
  await button(desk, "Back to My files").click();
  await button(desk, "Team").click();
  await expect(desk.getByRole("dialog")).toContainText("Everyone on the team");
  await button(desk, "Move here").click();
  await expect(row(desk, "合同/note.txt")).toBeHidden();
  await place(desk, "Team").click();
  await button(row(desk, "team/note.txt"), "Actions for note.txt").click();
  const download = desk.waitForEvent("download");
  await desk.getByRole("menuitem", { name: "Download" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toBe("second");

  await row(desk, "team/note.txt").getByRole("link").press("Delete");
  await expect(desk.getByText("No files yet")).toBeVisible();
  await button(desk, "Undo").click();
  await expect(row(desk, "team/note.txt").getByRole("combobox")).toHaveValue("report");

  await place(desk, "Trash").click();
  await button(desk, "Restore memo.txt").click();
  await expect(desk.getByText("The trash is empty")).toBeVisible();
  await button(desk, "Undo").click();
  await button(desk, "Empty the trash").click();
  await button(desk.getByRole("dialog"), "Empty the trash").click();
  await expect(desk.getByText("The trash is empty")).toBeVisible();
});

test("a search opens its passage deep in a long file, and nothing in a preview runs", async ({
  desk,
  office,
}) => {
  await desk.goto(`${office.url}/files`);
  await button(desk, "New folder").click();
  await desk.getByLabel("Name").fill("Guides");
  await button(desk, "Create").click();
  await row(desk, "Guides").getByRole("link").click();
  await expect(desk.getByText("This folder is empty")).toBeVisible();

  const chapters = Array.from(
    { length: 200 },
    (_, index) => `## Part ${index}\n\n${"Plain words. ".repeat(60)}\n\n`,
  );
  chapters[120] = "## Parking\n\nVisitors park behind the **lighthouse**, next to the gate.\n\n";
  const script = "<script>throw new Error('It ran')</script>";
  await pick(desk, "long.md", chapters.join(""));
  await pick(desk, "page.html", `<h1>Welcome</h1>${script}`);
  await pick(
    desk,
    "logo.svg",
    `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">${script}</svg>`,
  );
  await row(desk, "Guides/logo.svg").getByRole("link").click();
  await expect(desk.getByRole("img", { name: "logo.svg" })).toHaveJSProperty("naturalWidth", 40);
  await desk.goBack();
  await row(desk, "Guides/page.html").getByRole("link").click();
  await expect(desk.getByRole("article")).toHaveText("Welcome");
  await desk.goBack();

  await expect(row(desk, "Guides/long.md")).toBeVisible();
  await desk.getByRole("searchbox").fill("lighthouse");
  await desk.getByRole("link", { name: /Parking/ }).click();
  const passage = desk.locator("article mark");
  await expect(passage.locator("strong")).toBeInViewport();
  await expect(passage).toHaveText(["Parking", /^Visitors park/]);
  await desk.getByRole("link", { name: "Read on" }).click();
  await expect(desk.getByRole("article")).toContainText("Part 199");
});
