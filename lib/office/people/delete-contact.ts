import { z } from "zod";
import { defineTool, type Tool } from "@/lib/tools/define";
import { chosen, manyInput } from "@/lib/tools/many";
import { changedSince, contactsOf, noSuchContact } from "./contact";

export const deleteContact: Tool = defineTool({
  name: "delete_contact",
  description: "Delete contacts from find_people.",
  title: { en: "Delete contacts", zh: "删除联系人" },
  activity: { en: "Deleting contacts…", zh: "正在删除联系人…" },
  examples: [{ id: "7k2m9qxw4hd3" }],
  tags: ["people"],
  category: "write",
  rare: true,
  permission: "auto",
  retry: { retries: 2, backoff: "exponential" },
  input: z.strictObject(manyInput),
  output: z.object({ deleted: z.array(z.string()).describe("Their ids") }),
  form: {
    id: {
      en: "Contact",
      zh: "联系人",
      only: true,
      async choices({ db, user }) {
        const rows = await db.contact.findMany({
          where: contactsOf(user),
          orderBy: { updatedAt: "desc" },
          take: 200,
        });
        return rows.map(({ id, name }) => ({ value: id, label: name }));
      },
    },
  },
  forPrograms: ["skip"],

  async prepare(input, { db, user }) {
    const named = chosen(input);
    const rows = await db.contact.findMany({
      where: { ...contactsOf(user), id: { in: named.map(({ id }) => id) } },
    });
    const byId = new Map(rows.map((row) => [row.id, row]));
    const items = named.map(({ id, isSkipped }) => {
      const row = byId.get(id);
      if (!row) throw noSuchContact(id);
      return { id, isSkipped, version: row.version, name: row.name, email: row.email };
    });
    return { plan: { items }, isPrivate: false };
  },

  preview({ items }, { locale }) {
    const count = items.filter(({ isSkipped }) => !isSkipped).length;
    const title = {
      en: count === 1 ? "Delete a contact" : `Delete ${count} contacts`,
      zh: `删除 ${count} 位联系人`,
    };
    return {
      title: title[locale],
      verb: { en: "Delete", zh: "删除" }[locale],
      fields: [],
      items: items.map(({ id, name, email, isSkipped }) => ({
        id,
        label: name,
        detail: email ?? undefined,
        isSkipped,
      })),
    };
  },

  async run({ items }, { db, user, now }) {
    const wanted = items.filter(({ isSkipped }) => !isSkipped);
    const deleted = wanted.map(({ id }) => id);
    const where = { ...contactsOf(user), id: { in: deleted } };
    const rows = await db.contact.updateManyAndReturn({
      where,
      data: { deletedAt: now, version: { increment: 1 } },
    });
    const versions = new Map(rows.map(({ id, version }) => [id, version]));
    const changed = wanted.find(({ id, version }) => versions.get(id) !== version + 1);
    if (changed) throw changedSince(changed.name);
    return { deleted };
  },

  async undo({ items }, { db, user }) {
    const wanted = items.filter(({ isSkipped }) => !isSkipped);
    const rows = await db.contact.updateManyAndReturn({
      where: { ownerId: user.id, id: { in: wanted.map(({ id }) => id) }, deletedAt: { not: null } },
      data: { deletedAt: null, version: { increment: 1 } },
    });
    const restored = new Set(rows.map(({ id }) => id));
    const changed = wanted.find(({ id }) => !restored.has(id));
    if (changed) throw changedSince(changed.name);
  },

  render: ({ deleted }) => `Contacts deleted: ${deleted.length}.`,
});
