"use client";

import type { LucideIcon } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { Button, IconButton } from "./button";

export interface MenuItem {
  label: string;
  onChoose: () => void;
}

interface Props {
  label: string;
  icon: LucideIcon;
  items: MenuItem[];
  /** Shows the icon alone. */
  isCompact?: boolean;
  className?: string;
}

const MARGIN = 8;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** The browser's own popover lies above any scrolling box, and closes on Escape or a click elsewhere. */
function Popover({
  label,
  items,
  anchor,
  onClose,
}: Pick<Props, "label" | "items"> & { anchor: HTMLElement; onClose: () => void }): ReactNode {
  const menu = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = menu.current!;
    box.showPopover();
    const { left, top, bottom } = anchor.getBoundingClientRect();
    const fitsBelow = bottom + box.offsetHeight + MARGIN < innerHeight;
    box.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - box.offsetWidth - MARGIN))}px`;
    box.style.top = `${Math.max(MARGIN, fitsBelow ? bottom + 4 : top - box.offsetHeight - 4)}px`;
    box.querySelector("button")?.focus();
  }, [anchor]);

  function close(): void {
    anchor.focus();
    onClose();
  }

  function onKeyDown(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key === "Tab" || event.key === "Escape") return close();
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const buttons = [...menu.current!.querySelectorAll("button")];
    buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + step) % buttons.length)?.focus();
  }

  return (
    <div
      ref={menu}
      popover="auto"
      role="menu"
      aria-label={label}
      onToggle={({ newState }) => newState === "closed" && onClose()}
      onKeyDown={onKeyDown}
      className="card inset-auto max-h-72 max-w-72 min-w-36 p-1 text-[13px] font-normal text-ink shadow-lg"
    >
      {items.map(({ label, onChoose }, index) => (
        <button
          key={index}
          type="button"
          role="menuitem"
          tabIndex={-1}
          className="block w-full cursor-pointer truncate rounded px-2.5 py-1.5 text-left -outline-offset-2 hover:bg-hover pointer-coarse:py-2.5"
          onClick={() => {
            close();
            onChoose();
          }}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

export function Menu({ label, icon, items, isCompact, className }: Props): ReactNode {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const opener = {
    ...{ icon, className, "aria-haspopup": "menu" as const, "aria-expanded": anchor !== null },
    onClick: ({ currentTarget }: { currentTarget: HTMLElement }) => setAnchor(anchor ? null : currentTarget),
  };
  return (
    <>
      {isCompact ? (
        <IconButton label={label} {...opener} />
      ) : (
        <Button look="quiet" {...opener}>
          {label}
        </Button>
      )}
      {anchor && <Popover label={label} items={items} anchor={anchor} onClose={() => setAnchor(null)} />}
    </>
  );
}
