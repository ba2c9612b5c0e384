import { officePage, ownAddresses, read } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { ContactsPage } from "@/components/people/contacts-page";
import type { PeopleList } from "@/lib/office/people/find-people";
import { runtime } from "@/lib/shared-runtime";

export const generateMetadata = titled("contacts");

export default officePage(async (caller, { q, cursor }) => {
  const find = (input: object) => read<PeopleList>(caller, "find_people", { query: q, ...input });
  // If the tool is turned off, the dialog asks again and shows why.
  const form = await runtime()
    .describeForm(caller.user, "save_contact", "id")
    .catch(() => undefined);
  return (
    <ContactsPage
      list={await find({ cursor, limit: 100 })}
      colleagueCount={(await find({ kind: "colleague" })).total}
      correspondentCount={q ? (await find({ kind: "correspondent" })).total : 0}
      form={form}
      addresses={await ownAddresses(caller)}
    />
  );
});
