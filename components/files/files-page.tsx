"use client";

import { Folder, Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useRef } from "react";
import { useTranslations } from "use-intl";
import type { FileList } from "@/lib/office/files/list-files";
import type { Result } from "@/lib/tools/results";
import { useToast } from "../shell/toasts";
import { Button } from "../ui/button";
import { ErrorNotice } from "../ui/notice";
import { Empty, Page } from "../ui/page";
import { Pager } from "../ui/pager";
import { useRequest } from "../ui/use-request";
import { encodePath, FileRow } from "./file-links";

export function FilesPage({ list: { files, next_cursor } }: { list: FileList }): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const toast = useToast();
  const { busy, error, run } = useRequest();
  const picker = useRef<HTMLInputElement>(null);

  async function upload(chosen: File[]): Promise<void> {
    for (const file of chosen) {
      const result = await run(async () => {
        const response = await fetch(`/api/v1/files/${encodePath(file.name)}`, { method: "PUT", body: file });
        return (await response.json()) as Result;
      });
      if (!result?.action) return;
      // The title says whether it was new or replaced one, and Undo brings the old one back.
      toast({ text: `${result.action.preview.title}: ${file.name}`, action: result.action });
      router.refresh();
    }
  }

  const uploadButton = (
    <Button look="primary" icon={Upload} busy={busy} onClick={() => picker.current?.click()}>
      {t("files.upload")}
    </Button>
  );
  return (
    <Page title={t("nav.files")} actions={uploadButton}>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          void upload([...(target.files ?? [])]);
          target.value = "";
        }}
      />
      <ErrorNotice error={error} />
      {files.length === 0 ? (
        <Empty icon={Folder} title={t("files.empty")} hint={t("files.emptyHint")} />
      ) : (
        <div className="card divide-y divide-line overflow-hidden">
          {files.map((file) => (
            <FileRow key={file.path} file={file} />
          ))}
        </div>
      )}
      <Pager next={next_cursor} />
    </Page>
  );
}
