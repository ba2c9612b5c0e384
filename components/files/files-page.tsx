"use client";

import { FolderPlus, FolderUp, SearchX, Upload } from "lucide-react";
import { type ChangeEvent, type ReactNode, useRef, useState } from "react";
import { useTranslations } from "use-intl";
import type { FileInfo } from "@/lib/office/files/file";
import type { FolderListing } from "@/lib/office/files/list-folder";
import type { TrashList } from "@/lib/office/files/list-trash";
import { isShared } from "@/lib/office/files/names";
import type { SearchResults } from "@/lib/office/files/search-documents";
import { Button } from "../ui/button";
import { Empty, Page } from "../ui/page";
import { SearchBox } from "../ui/search-box";
import { FileLink, Source } from "./file-links";
import { Tabs } from "./folder-links";
import { FolderView } from "./folder-view";
import { NewFolderDialog } from "./name-dialog";
import { pickedFiles } from "./picked-files";
import { TrashView } from "./trash-view";
import { UploadTray } from "./upload-tray";
import { useDrop } from "./use-drop";
import { useFileActions } from "./use-file-actions";

interface Found extends Pick<SearchResults, "query" | "results"> {
  /** Those whose path holds the words, and that no passage stands for. */
  named: FileInfo[];
}

/** One of the three. */
interface Props {
  listing?: FolderListing;
  trash?: TrashList;
  found?: Found;
}

function FoundView({ found: { query, results, named } }: { found: Found }): ReactNode {
  const t = useTranslations("files");
  if (results.length + named.length === 0) return <Empty icon={SearchX} title={t("noMatch")} />;
  return (
    <section aria-label={t("found", { query })} className="card divide-y divide-line overflow-hidden">
      {named.map((file) => (
        <FileLink key={file.path} file={file} />
      ))}
      {results.map((result) => (
        <Source key={result.path} result={result} query={query} />
      ))}
    </section>
  );
}

function AddButtons({ folder }: { folder: string }): ReactNode {
  const t = useTranslations("files");
  const { upload } = useFileActions();
  const [isNaming, setNaming] = useState(false);
  const filePicker = useRef<HTMLInputElement>(null);
  const folderPicker = useRef<HTMLInputElement>(null);
  function onPick({ target }: ChangeEvent<HTMLInputElement>): void {
    upload(pickedFiles(target.files!), folder);
    target.value = "";
  }
  return (
    <>
      <Button look="quiet" icon={FolderPlus} onClick={() => setNaming(true)}>
        <span className="max-sm:sr-only">{t("newFolder")}</span>
      </Button>
      <Button look="quiet" icon={FolderUp} onClick={() => folderPicker.current?.click()}>
        <span className="max-sm:sr-only">{t("uploadFolder")}</span>
      </Button>
      <Button look="primary" icon={Upload} onClick={() => filePicker.current?.click()}>
        {t("upload")}
      </Button>
      <input ref={filePicker} type="file" multiple hidden onChange={onPick} />
      <input ref={folderPicker} type="file" hidden onChange={onPick} {...{ webkitdirectory: "" }} />
      {isNaming && <NewFolderDialog folder={folder} onClose={() => setNaming(false)} />}
    </>
  );
}

export function FilesPage({ listing, trash, found }: Props): ReactNode {
  const t = useTranslations();
  const folder = listing?.folder ?? "";
  return (
    <div {...useDrop(folder)} className="group relative h-full">
      <Page title={t("nav.files")} actions={<AddButtons folder={folder} />}>
        <div className="space-y-3">
          <div className="flex">
            <SearchBox label={t("files.search")} />
          </div>
          <Tabs place={found ? null : trash ? "trash" : isShared(folder) ? "team" : "mine"} />
          <UploadTray />
          {listing && <FolderView key={folder} listing={listing} />}
          {trash && <TrashView trash={trash} />}
          {found && <FoundView found={found} />}
        </div>
      </Page>
      <div className="pointer-events-none absolute inset-2 z-20 hidden items-end justify-center rounded-xl border-2 border-dashed border-accent bg-accent/5 pb-8 group-data-drop:flex">
        <p className="card px-4 py-2 font-medium shadow-lg">
          {t(isShared(folder) ? "files.dropShared" : "files.drop")}
        </p>
      </div>
    </div>
  );
}
