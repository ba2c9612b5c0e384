"use client";

import { Download, Mail, Plus, SearchX, Trash2, Upload, UserPlus, UserRound, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { Entry } from "@/lib/office/people/contact";
import type { PeopleList } from "@/lib/office/people/find-people";
import type { FormSpec } from "@/lib/tools/forms";
import { ComposeDialog } from "../inbox/compose/compose-dialog";
import { useViewer } from "../shell/viewer";
import { Badge } from "../ui/badge";
import { Button, IconButton } from "../ui/button";
import { Empty, Page } from "../ui/page";
import { Pager } from "../ui/pager";
import { SearchBox } from "../ui/search-box";
import { ContactDialog } from "./contact-dialog";
import { ImportDialog } from "./import-dialog";
import { PersonLine } from "./person-line";
import { useDeleteContacts } from "./use-delete-contacts";

interface Props {
  list: PeopleList;
  /** Of all pages. */
  colleagueCount: number;
  /** Left out if saving is turned off. */
  form: FormSpec | undefined;
  /** Of all pages: people known only from mail, whom a search also finds. */
  correspondentCount: number;
  /** Of the user's mail accounts. */
  addresses: string[];
}

type Open = { dialog: "add" | "import" } | { dialog: "edit" | "write" | "save"; person: Entry };

function Heading({ label, count }: { label: string; count: number }): ReactNode {
  return (
    <h2 className="flex-1 text-[13px] font-semibold">
      {label} <span className="font-normal text-muted">{count.toLocaleString(useViewer().locale)}</span>
    </h2>
  );
}

export function ContactsPage({
  list,
  colleagueCount,
  correspondentCount,
  form,
  addresses,
}: Props): ReactNode {
  const t = useTranslations();
  const viewer = useViewer();
  const [open, setOpen] = useState<Open>();
  const [ticked, setTicked] = useState<string[]>([]);
  const { busy, remove } = useDeleteContacts();
  const close = () => setOpen(undefined);

  const { people, query, total } = list;
  const colleagues = people.filter(({ kind }) => kind === "colleague");
  const contacts = people.filter(({ kind }) => kind === "contact");
  const correspondents = people.filter(({ kind }) => kind === "correspondent");
  const ids = contacts.map(({ id }) => id!);
  // What a search has hidden is not deleted unseen.
  const selected = ids.filter((id) => ticked.includes(id));
  const contactCount = total - colleagueCount - correspondentCount;

  const writeButton = (person: Entry) => (
    <IconButton
      icon={Mail}
      label={t("people.writeTo", { name: person.name })}
      className={person.email ? "" : "invisible"}
      onClick={() => setOpen({ dialog: "write", person })}
    />
  );
  const actions = (
    <>
      <Button icon={Upload} onClick={() => setOpen({ dialog: "import" })}>
        {t("people.import")}
      </Button>
      <Button look="primary" icon={Plus} onClick={() => setOpen({ dialog: "add" })}>
        {t("people.add")}
      </Button>
    </>
  );

  return (
    <Page title={t("nav.contacts")} actions={actions}>
      <SearchBox label={t("people.search")} />
      {colleagues.length > 0 && (
        <section aria-label={t("people.colleagues")} className="space-y-2">
          <Heading label={t("people.colleagues")} count={colleagueCount} />
          <ul className="card divide-y divide-line">
            {colleagues.map((person) => (
              <li key={person.email} className="flex items-center gap-3 py-1.5 pr-2 pl-4">
                <UserRound className="text-muted" />
                <PersonLine person={person}>
                  {person.name}
                  {person.email === viewer.email && <Badge>{t("people.you")}</Badge>}
                </PersonLine>
                {writeButton(person)}
              </li>
            ))}
          </ul>
        </section>
      )}

      {contacts.length > 0 && (
        <section aria-label={t("people.contacts")} className="space-y-1">
          <div className="flex h-9 items-center gap-3 pl-[17px]">
            <input
              type="checkbox"
              aria-label={t("people.selectAll")}
              checked={selected.length === ids.length}
              onChange={({ target }) => setTicked(target.checked ? ids : [])}
            />
            <Heading label={t("people.contacts")} count={contactCount} />
            {selected.length > 0 ? (
              <Button
                look="danger"
                icon={Trash2}
                busy={busy}
                onClick={() => void remove(selected).then((isGone) => isGone && setTicked([]))}
              >
                {t("people.deleteSelected", { count: selected.length })}
              </Button>
            ) : (
              !query && (
                <a href="/api/v1/contacts.vcf" download data-look="quiet" className="button">
                  <Download />
                  {t("people.export")}
                </a>
              )
            )}
          </div>
          <ul className="card divide-y divide-line">
            {contacts.map((person) => (
              <li key={person.id} className="flex items-center gap-3 py-1.5 pr-2 pl-4">
                <input
                  type="checkbox"
                  aria-label={t("people.select", { name: person.name })}
                  checked={selected.includes(person.id!)}
                  onChange={({ target }) =>
                    setTicked(
                      target.checked ? [...selected, person.id!] : selected.filter((id) => id !== person.id),
                    )
                  }
                />
                <PersonLine person={person}>
                  <button
                    type="button"
                    className="min-h-6 grow cursor-pointer text-left hover:text-link"
                    onClick={() => setOpen({ dialog: "edit", person })}
                  >
                    {person.name}
                  </button>
                </PersonLine>
                {writeButton(person)}
              </li>
            ))}
          </ul>
        </section>
      )}

      {correspondents.length > 0 && (
        <section aria-label={t("people.correspondent")} className="space-y-2">
          <Heading label={t("people.correspondent")} count={correspondentCount} />
          <ul className="card divide-y divide-line">
            {correspondents.map((person) => (
              <li key={person.email} className="flex items-center gap-1 py-1.5 pr-2 pl-4">
                <PersonLine person={person}>{person.name}</PersonLine>
                <IconButton
                  icon={UserPlus}
                  label={t("people.saveContact", { name: person.name })}
                  onClick={() => setOpen({ dialog: "save", person })}
                />
                {writeButton(person)}
              </li>
            ))}
          </ul>
        </section>
      )}

      {!query && contactCount === 0 && (
        <Empty icon={Users} title={t("people.empty")} hint={t("people.emptyHint")} />
      )}
      {total === 0 && (
        <Empty icon={SearchX} title={t("people.noMatch", { query })} hint={t("people.noMatchHint")} />
      )}
      <Pager next={list.next_cursor} />

      {open?.dialog === "add" && <ContactDialog spec={form} onClose={close} />}
      {open?.dialog === "edit" && <ContactDialog spec={form} contact={open.person} onClose={close} />}
      {open?.dialog === "save" && <ContactDialog spec={form} known={open.person} onClose={close} />}
      {open?.dialog === "import" && <ImportDialog onClose={close} />}
      {open?.dialog === "write" && (
        <ComposeDialog
          to={{ name: open.person.name, email: open.person.email! }}
          addresses={addresses}
          onClose={close}
        />
      )}
    </Page>
  );
}
