"use client";

import { useEffect, useEffectEvent, useState } from "react";
import { useTranslations } from "use-intl";
import { MAX_ATTACHMENTS } from "@/lib/agent/messages";
import { uploadFile } from "../files/upload";
import { useQuery } from "../ui/use-query";
import { useSettled } from "../ui/use-request";
import { useStored } from "../ui/use-stored";

export interface Uploading {
  file: File;
  fraction: number;
}

export interface Attachments {
  /** Already in Files, so they outlast a reload as the text does. */
  paths: string[];
  uploading: Uploading[];
  problem: string | null;
  add: (files: File[]) => void;
  set: (change: (paths: string[]) => string[]) => void;
}

/** What the message in the box will carry. `/new?attach=PATH` starts with a file that is in Files. */
export function useAttachments(draftName: string): Attachments {
  const t = useTranslations("chat");
  const settled = useSettled();
  const [stored, store] = useStored<string[]>(`attached:${draftName}`);
  const [uploading, setUploading] = useState<Uploading[]>([]);
  const [problem, setProblem] = useState<string | null>(null);
  const paths = stored ?? [];
  const set: Attachments["set"] = (change) =>
    store((current) => {
      const next = [...new Set(change(current ?? []))];
      return next.length > 0 ? next : null;
    });

  const given = useQuery().get("attach");
  const attachGiven = useEffectEvent((path: string) => {
    set((current) => [...current, path]);
    history.replaceState(null, "", location.pathname);
  });
  useEffect(() => void (given && attachGiven(given)), [given]);

  async function upload(file: File): Promise<void> {
    const onProgress = (fraction: number) =>
      setUploading((all) => all.map((one) => (one.file === file ? { file, fraction } : one)));
    const { data, error } = await settled(
      uploadFile(`${t("attachmentsFolder")}/${file.name}`, file, { keepBoth: true, onProgress }),
    );
    if (data) set((current) => [...current, data.path]);
    else setProblem(`${file.name}: ${error.message}`);
    setUploading((all) => all.filter((one) => one.file !== file));
  }

  function add(files: File[]): void {
    const fits = paths.length + uploading.length + files.length <= MAX_ATTACHMENTS;
    setProblem(fits ? null : t("tooManyFiles", { most: MAX_ATTACHMENTS }));
    if (!fits) return;
    setUploading((all) => [...all, ...files.map((file) => ({ file, fraction: 0 }))]);
    for (const file of files) void upload(file);
  }

  return { paths, uploading, problem, add, set };
}
