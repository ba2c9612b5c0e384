"use client";

import type { ReactNode } from "react";
import { MESSAGES } from "@/components/i18n/catalog";
import { Translations } from "@/components/i18n/provider";
import { Crashed } from "@/components/shell/dead-end";
import "./globals.css";

/** Takes the root layout's place when not even that arrived, so the browser's language has to do. */
export default function GlobalError({ error }: { error: Error }): ReactNode {
  const locale = globalThis.navigator?.language.startsWith("zh") ? "zh" : "en";
  return (
    <html lang={locale}>
      <body>
        <Translations locale={locale} messages={MESSAGES[locale]}>
          <Crashed error={error} />
        </Translations>
      </body>
    </html>
  );
}
