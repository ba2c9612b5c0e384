"use client";

import { CircleAlert, SearchX, WifiOff } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useTranslations } from "use-intl";
import type { ErrorBody } from "@/lib/platform/errors";
import { Button } from "../ui/button";
import { Link } from "../ui/link";
import { Empty } from "../ui/page";

export function NotFound(): ReactNode {
  const t = useTranslations();
  return (
    <Empty icon={SearchX} title={t("common.notFound")} hint={t("common.notFoundHint")}>
      <Link href="/" className="button mt-2">
        {t("nav.newChat")}
      </Link>
    </Empty>
  );
}

/** The connection broke while a page was arriving. Drafts are stored, so a reload loses nothing. */
function Reconnecting(): ReactNode {
  const t = useTranslations("common");
  useEffect(() => {
    const timer = setInterval(async () => {
      const health = await fetch("/api/health").catch(() => null);
      if (!health?.ok) return;
      clearInterval(timer);
      location.reload();
    }, 1000);
    return () => clearInterval(timer);
  }, []);
  return <Empty icon={WifiOff} title={t("offline")} />;
}

/** How browsers and React word a response that ends early. */
const BROKEN_CONNECTION =
  /network|failed to fetch|load failed|input stream|connection closed|#412\b|failed to load chunk/i;

export function Crashed({ error }: { error: Error }): ReactNode {
  const t = useTranslations("common");
  if (BROKEN_CONNECTION.test(error.message)) return <Reconnecting />;
  return (
    <Empty icon={CircleAlert} title={t("crashed")} hint={t("crashedHint")}>
      <Button className="mt-2" onClick={() => location.reload()}>
        {t("retry")}
      </Button>
    </Empty>
  );
}

export function ErrorPage({ error }: { error: ErrorBody }): ReactNode {
  const t = useTranslations();
  return (
    <Empty icon={CircleAlert} title={t("common.crashed")} hint={error.message}>
      {/* On a page, that means a tool which it reads is off. */}
      {error.code === "AUTHORIZATION_ERROR" && (
        <Link href="/settings/tools" className="button mt-2">
          {t("toolSettings.manage")}
        </Link>
      )}
    </Empty>
  );
}
