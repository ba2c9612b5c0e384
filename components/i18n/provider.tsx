"use client";

import type { ReactNode } from "react";
import { IntlProvider } from "use-intl";
import type { Locale } from "@/lib/platform/i18n";
import type { Messages } from "./catalog";

interface Props {
  locale: Locale;
  messages: Messages;
  children: ReactNode;
}

/** Dates never go through it: the server sends them in the user's zone. */
export function Translations({ locale, messages, children }: Props): ReactNode {
  return (
    <IntlProvider locale={locale} messages={messages} timeZone="UTC">
      {children}
    </IntlProvider>
  );
}
