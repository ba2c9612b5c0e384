"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { Action } from "@/lib/tools/results";
import { Link } from "../ui/link";
import { messageHref } from "./boxes";

/** For a draft_message that has succeeded. */
export function DraftLink({ action }: { action: Action }): ReactNode {
  const t = useTranslations("inbox");
  const id = (action.result as { message_id: string }).message_id;
  return (
    <Link href={messageHref({ id, folder: "drafts" })} className="link w-fit text-[13px]">
      {t("openDraft")}
    </Link>
  );
}
