"use client";

import copy from "copy-to-clipboard";
import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { IconButton } from "../ui/button";

export function CopyButton({ text }: { text: string }): ReactNode {
  const t = useTranslations("chat");
  const [isCopied, setCopied] = useState(false);
  const onClick = async () => {
    setCopied(await copy(text));
    setTimeout(() => setCopied(false), 1500);
  };
  return (
    <IconButton
      icon={isCopied ? Check : Copy}
      label={t(isCopied ? "copied" : "copy")}
      onClick={() => void onClick()}
    />
  );
}
