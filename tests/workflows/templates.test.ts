import { describe, expect, test } from "vitest";
import { LOCALES } from "@/lib/platform/i18n";
import { templatesIn } from "@/lib/workflows/templates";
import { Rig } from "./rig";

describe.each(LOCALES)("on the sample office in %s, with no model", (locale) => {
  const rig = new Rig();

  test("every template runs, and says something true", async () => {
    const ann = await rig.join({ locale });
    await rig.desk.sampleOffice.add(ann.user);
    const [briefing, weekly, meeting, overdue, analysis] = templatesIn(locale).map(({ name }) => name) as [
      string,
      ...string[],
    ];
    const run = async (name = "", inputs = {}) => {
      const { run_id } = await ann.start(name, inputs);
      const cards = await ann.cards();
      for (const card of cards) await ann.decide(card, "approve");
      const view = await ann.run(run_id);
      expect(view).toMatchObject({ state: "succeeded", error: null });
      // Typed loosely, since each template has outputs of its own.
      return {
        ...view,
        cards,
        outputs: view.outputs as Record<string, Record<string, Record<string, string>[]>>,
      };
    };

    const { late, agenda } = (await run(briefing)).outputs;
    const [notice] = await ann.notices();
    for (const { title } of [late!.tasks![0]!, agenda!.events![0]!])
      expect(notice!.text).toContain(`- ${title} · `);

    expect((await run(weekly)).cards).toEqual([]);
    const to = locale === "en" ? "Mira" : "李娜";
    expect((await run(weekly, { to })).cards).toMatchObject([
      {
        preview: {
          fields: expect.arrayContaining([
            expect.objectContaining({ value: expect.stringMatching(/\.docx$/) }),
          ]),
        },
      },
    ]);

    const prepared = await run(meeting);
    const { text } = await ann.perform<{ text: string }>("read_file", {
      path: prepared.outputs.report!.path,
    });
    expect(text).toContain(prepared.outputs.found!.events![0]!.title);
    expect(
      (await run(meeting, { meeting: "no such meeting" })).steps.slice(1).map(({ state }) => state),
    ).toEqual(Array(6).fill("skipped"));

    const { rows, sums } = (await run(analysis)).outputs;
    expect([rows!.row_count, sums!.group_count]).toEqual([2, 2]);

    rig.time += 8 * 86_400_000;
    const chased = await run(overdue);
    const others = chased.outputs.late!.tasks!.filter(({ assignee }) => assignee);
    expect(others.length).toBeGreaterThan(0);
    expect(chased.cards.map(({ preview }) => preview.body)).toEqual(
      others.map(({ title }) => expect.stringContaining(title!)),
    );
  });
});
