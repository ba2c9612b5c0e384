"use client";

import { useRef } from "react";
import { useTranslations } from "use-intl";
import { v4 as uuid } from "uuid";
import type { ErrorBody } from "@/lib/platform/errors";
import { type Result, success } from "@/lib/tools/results";
import { uploadFile } from "../../files/upload";
import { useViewer } from "../../shell/viewer";
import { useRequest } from "../../ui/use-request";
import type { Chip } from "./letter";

interface Upload {
  busy: boolean;
  error: ErrorBody | null;
  upload: (files: File[]) => void;
}

/** Puts files from this device into Files, from where they can be attached. */
export function useUpload(onStored: (file: Chip) => void): Upload {
  const t = useTranslations("composer");
  const { today } = useViewer();
  const { busy, error, run } = useRequest();
  // Files may be dropped while earlier ones are on their way.
  const waiting = useRef<File[]>([]);

  async function storeAll(): Promise<Result> {
    for (let file; (file = waiting.current.shift());) {
      // A folder of its own, so that it replaces nothing and keeps its name.
      const path = `${t("folder")}/${today} ${uuid().slice(0, 8)}/${file.name.replaceAll("\\", "_")}`;
      const result = await uploadFile(path, file);
      if (result.ok) onStored({ value: path, label: file.name });
      else return { ...result, error: { ...result.error, message: `${file.name}: ${result.error.message}` } };
    }
    return success(null);
  }

  function upload(files: File[]): void {
    waiting.current.push(...files);
    void run(() => storeAll().finally(() => (waiting.current = [])));
  }

  return { busy, error, upload };
}
