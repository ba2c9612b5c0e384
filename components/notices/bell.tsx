import { Bell as BellIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { Link } from "../ui/link";

const MOST_COUNTED = 99;

export function Bell({ unread, className = "" }: { unread: number; className?: string }): ReactNode {
  const t = useTranslations();
  const label = unread > 0 ? t("notices.bell", { count: unread }) : t("nav.notices");
  return (
    <Link
      href="/notices"
      aria-label={label}
      title={label}
      data-look="quiet"
      className={`button relative aspect-square px-0 ${className}`}
    >
      <BellIcon />
      {unread > 0 && (
        <span className="absolute -top-0.5 left-4 min-w-4 rounded-full bg-accent px-1 text-center text-[10px] leading-4 text-white">
          {unread > MOST_COUNTED ? `${MOST_COUNTED}+` : unread}
        </span>
      )}
    </Link>
  );
}
