"use client";

import type { ComponentType, ReactNode } from "react";
import { nameOf } from "@/lib/office/files/names";
import { fileUrl } from "../links";

/** Shows a file as it looks, where its text alone would say less. */
export interface Preview {
  View: ComponentType<{ path: string }>;
  /** Asked in the browser. If not, the text is shown. */
  isPossible?: () => boolean;
}

const previewUrl = (path: string) => `${fileUrl(path)}?preview=true`;

const IMAGE: Preview = {
  View: ({ path }): ReactNode => (
    <img
      src={previewUrl(path)}
      alt={nameOf(path)}
      className="card mx-auto max-h-[75dvh] max-w-full bg-white"
    />
  ),
};

const PDF: Preview = {
  View: ({ path }): ReactNode => (
    <iframe src={previewUrl(path)} title={nameOf(path)} className="card h-[75dvh] w-full" />
  ),
  isPossible: () => navigator.pdfViewerEnabled,
};

/** By extension. */
export const PREVIEWS: ReadonlyMap<string, Preview> = new Map([
  ["pdf", PDF],
  ...["png", "jpg", "jpeg", "gif", "webp", "bmp", "svg"].map((extension) => [extension, IMAGE] as const),
]);
