"use client";

import { CircleAlert, SearchX } from "lucide-react";
import type { ReactNode } from "react";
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

export function Crashed(): ReactNode {
  const t = useTranslations("common");
  return (
    <Empty icon={CircleAlert} title={t("crashed")} hint={t("crashedHint")}>
      <Button className="mt-2" onClick={() => location.reload()}>
        {t("retry")}
      </Button>
    </Empty>
  );
}

export function ErrorPage({ error }: { error: ErrorBody }): ReactNode {
  const t = useTranslations("common");
  return <Empty icon={CircleAlert} title={t("crashed")} hint={error.message} />;
}
