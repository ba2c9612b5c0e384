"use client";

import { type DragEvent, useState } from "react";
import { useTranslations } from "use-intl";
import { useToast } from "../shell/toasts";
import { droppedFiles } from "./picked-files";
import { canMove, useFileActions } from "./use-file-actions";

/** The rows being dragged. A drag's own data cannot be read until it is dropped. */
let dragged: string[] = [];

export function dragSource(paths: string[]): object {
  return {
    draggable: true,
    onDragStart({ dataTransfer }: DragEvent) {
      dragged = [...paths];
      dataTransfer.setData("text/plain", paths.join("\n"));
      dataTransfer.effectAllowed = "move";
    },
    onDragEnd: () => void (dragged = []),
  };
}

/** Props for something that takes rows, and files from the device, into a folder. It has `data-drop` while it would. */
export function useDrop(folder: string | null): object {
  const t = useTranslations("uploads");
  const toast = useToast();
  const { move, upload } = useFileActions();
  const [isOver, setOver] = useState(false);
  if (folder === null) return {};

  const takes = (event: DragEvent) =>
    !event.defaultPrevented &&
    (dragged.length > 0 ? canMove(dragged, folder) : event.dataTransfer.types.includes("Files"));
  return {
    "data-drop": isOver || undefined,
    onDragOver(event: DragEvent) {
      setOver(takes(event));
      if (takes(event)) event.preventDefault();
    },
    onDragLeave({ currentTarget, relatedTarget }: DragEvent) {
      if (!currentTarget.contains(relatedTarget as Node | null)) setOver(false);
    },
    onDrop(event: DragEvent) {
      setOver(false);
      if (!takes(event)) return;
      event.preventDefault();
      // The row may be gone before its drag ends.
      const paths = dragged.splice(0);
      if (paths.length > 0) return void move(paths, folder);
      droppedFiles(event.dataTransfer).then(
        (picked) => upload(picked, folder),
        () => toast({ text: t("unreadable") }),
      );
    },
  };
}
