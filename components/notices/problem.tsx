import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { NoticeSettingsView } from "@/lib/office/notices/notice-settings";
import { useDates } from "../shell/viewer";
import { Notice } from "../ui/notice";

/** Why the outside channel failed. */
export function Problem({
  problem,
  children,
}: Pick<NoticeSettingsView, "problem"> & { children?: ReactNode }): ReactNode {
  const t = useTranslations("notices");
  const { when } = useDates();
  if (!problem) return null;
  return (
    <Notice tone="warn">
      {t("failed", { when: when(problem.at) })} {problem.message} {children}
    </Notice>
  );
}
