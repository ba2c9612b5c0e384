import AxeBuilder from "@axe-core/playwright";
import { composer, expect, lastReply, test, type } from "./fixtures";

test.use({ withModel: true });

const LEASE =
  "# Lease\n\nSigned in May by both parties, in two copies.\n\n## Notice\n\nEither side may leave with 90 days of warning.";

test("an attached file is cited by its passage, a made-up source is not drawn, and Ctrl-K finds it all", async ({
  desk,
  model,
}) => {
  model.script(({ results: [text] }) => {
    if (!text) return { calls: [{ name: "read_file", input: { path: "Attachments/lease.md" } }] };
    const [mark] = /\[#\w+\](?=.*\n## Notice)/.exec(text)!;
    return { text: `The warning is 90 days ${mark}. Pets are allowed [#zzzzz].` };
  });
  await desk
    .locator("[data-composer] [type=file]")
    .setInputFiles({ name: "lease.md", mimeType: "text/markdown", buffer: Buffer.from(LEASE) });
  await expect(desk.getByRole("button", { name: "Remove lease.md" })).toBeVisible();
  await type(desk, "How much warning does the lease need?");

  const sources = lastReply(desk).getByRole("list", { name: "Sources" }).getByRole("link");
  await expect(sources).toHaveText(["1Attachments/lease.md · Notice"]);
  await expect(lastReply(desk)).toContainText("Pets are allowed (no such source).");
  await desk.getByRole("link", { name: "Source 1: Lease" }).click();
  await expect(desk).toHaveURL(/files\/read\?path=Attachments%2Flease.md&offset=[1-9]/);

  await desk.keyboard.press("Control+k");
  await desk.keyboard.type("warning");
  await expect(desk.getByRole("group", { name: "Files" }).getByRole("option")).toContainText(["90 days"]);
  await expect(desk.getByRole("group", { name: "Chats" }).getByRole("option")).toHaveCount(1);
  expect((await new AxeBuilder({ page: desk }).include("dialog[open]").analyze()).violations).toEqual([]);
  await desk.keyboard.press("ArrowUp");
  await desk.keyboard.press("Enter");
  await expect(desk.getByRole("list", { name: "Attached files" })).toHaveText("lease.md");

  model.script(({ body }) =>
    JSON.stringify(body).includes("data:image/png")
      ? {
          httpError: {
            status: 400,
            body: { error: { message: "image_url is only supported by certain models" } },
          },
        }
      : { text: "OK." },
  );
  await composer(desk).evaluate((box) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File(["pixels"], "image.png", { type: "image/png" }));
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(desk.getByRole("button", { name: "Remove image.png" })).toBeVisible();
  await composer(desk).press("Enter");
  await expect(lastReply(desk)).toContainText("This model cannot see images");
});
