"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { Message } from "@/lib/office/messages/read-message";
import { Notice } from "../ui/notice";

export function LookalikeNotice({ message: { resembles, from } }: { message: Message }): ReactNode {
  const t = useTranslations("inbox");
  if (!resembles) return null;
  return (
    <Notice tone="warn">
      {t("resembles", { name: resembles.name, real: resembles.email, email: from.email })}
    </Notice>
  );
}
