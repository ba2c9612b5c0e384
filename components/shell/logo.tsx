import { Hand } from "lucide-react";
import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <span className="flex items-center gap-2 text-[15px] font-semibold tracking-tight">
      <span className="rounded-md bg-accent p-1 text-white">
        <Hand />
      </span>
      Deskhand
    </span>
  );
}
