import { expect, it, onTestFinished } from "vitest";
import type { SearchResults } from "@/lib/office/files/search-documents";
import { Office } from "../support/office";

it("shows the passage that matches, or the opening if only the title does", async () => {
  const office = await new Office().start();
  onTestFinished(() => office.close());
  const ann = await office.addUser("Ann Lee");
  const opening = "What we build in the year ahead, and in which order. ".repeat(20);
  await ann.request("PUT", "/files/plan.md", `# Roadmap\n\n${opening}\n\n## Later\n\nA desktop app.`);
  const first = async (query: string) =>
    (await ann.tool<SearchResults>("search_documents", { query })).data.results[0];

  expect(await first("desktop")).toMatchObject({ location: "Later", snippet: "Later A desktop app." });
  expect(await first("roadmap")).toMatchObject({
    offset: 0,
    snippet: expect.stringMatching(/^What we build/),
  });
});
