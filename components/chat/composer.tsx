"use client";

import { ArrowUp, Square } from "lucide-react";
import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
} from "react";
import { useTranslations } from "use-intl";
import { MAX_MESSAGE_LENGTH } from "@/lib/agent/messages";
import { useViewer } from "../shell/viewer";
import { ToolIcon } from "../tools/tool-icon";
import { IconButton } from "../ui/button";
import { isComposing, isSendKey } from "../ui/keys";
import { Notice } from "../ui/notice";
import { CommandForm } from "./command-form";

interface Props {
  draft: string;
  onDraft: (text: string) => void;
  onSend: (text: string) => void;
  /** Set while a reply is running. */
  onStop?: () => void;
}

// A Chinese keyboard types 、 or ／ on the slash key.
const MENU_QUERY = /^[/／、](\S*)$/;

export function Composer({ draft, onDraft, onSend, onStop }: Props): ReactNode {
  const t = useTranslations("chat");
  const { tools } = useViewer();
  const menuId = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const [highlighted, setHighlighted] = useState(0);
  const [formTool, setFormTool] = useState<string>();

  const query = MENU_QUERY.exec(draft)?.[1]?.toLowerCase();
  const matches =
    query === undefined
      ? []
      : tools.filter(
          ({ name, title, isOffered }) => isOffered && `${name} ${title}`.toLowerCase().includes(query),
        );
  const current = matches[Math.min(highlighted, matches.length - 1)];
  const isTooLong = draft.length > MAX_MESSAGE_LENGTH;

  // The box takes typing before the scripts have loaded, and that must not be lost when they do.
  const keepEarlyTyping = useEffectEvent(() => box.current?.value && onDraft(box.current.value));
  useEffect(() => void keepEarlyTyping(), []);
  useEffect(() => {
    if (formTool || !matchMedia("(pointer: fine)").matches || document.activeElement === box.current) return;
    box.current?.focus();
    box.current?.setSelectionRange(MAX_MESSAGE_LENGTH, MAX_MESSAGE_LENGTH);
  }, [formTool]);

  function openForm(tool: string): void {
    setFormTool(tool);
    onDraft("");
  }

  function submit(): void {
    if (!draft.trim() || isTooLong) return;
    onDraft("");
    onSend(draft.trim());
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (current && step) setHighlighted((matches.indexOf(current) + step + matches.length) % matches.length);
    else if (current && (event.key === "Enter" || event.key === "Tab")) openForm(current.name);
    else if (current && event.key === "Escape") onDraft("");
    else if (isSendKey(event)) submit();
    else return;
    event.preventDefault();
  }

  if (formTool) {
    const close = () => setFormTool(undefined);
    const send = (text: string) => {
      onSend(text);
      close();
    };
    return (
      <div className="max-h-[70dvh] overflow-y-auto">
        <CommandForm
          tool={formTool}
          input={{}}
          draftName={`command:${formTool}`}
          onSend={send}
          onCancel={close}
        />
      </div>
    );
  }

  return (
    <div className="relative space-y-2">
      {current && (
        <ul
          id={menuId}
          role="listbox"
          aria-label={t("tools")}
          className="card absolute bottom-full z-10 max-h-[55dvh] w-full overflow-y-auto p-1 shadow-lg sm:w-80"
        >
          {matches.map((tool) => (
            <li
              key={tool.name}
              id={`${menuId}-${tool.name}`}
              role="option"
              aria-selected={tool === current}
              ref={tool === current ? (item) => item?.scrollIntoView({ block: "nearest" }) : undefined}
              onClick={() => openForm(tool.name)}
              className="flex cursor-pointer items-center gap-2.5 rounded-md px-2.5 py-1.5 hover:bg-hover aria-selected:bg-hover"
            >
              <ToolIcon tool={tool.name} />
              {tool.title}
            </li>
          ))}
        </ul>
      )}
      {isTooLong && <Notice tone="bad">{t("tooLong", { length: draft.length })}</Notice>}
      <div className="flex items-end gap-1 rounded-xl border border-edge/60 bg-raised p-1.5 shadow-xs focus-within:border-accent">
        <textarea
          ref={box}
          rows={1}
          className="field-sizing-content max-h-60 min-w-0 flex-1 resize-none self-center bg-transparent px-2 py-1 text-base outline-none placeholder:text-muted md:text-[15px]"
          aria-label={t("message")}
          aria-controls={current && menuId}
          aria-activedescendant={current && `${menuId}-${current.name}`}
          placeholder={t("placeholder")}
          enterKeyHint="send"
          value={draft}
          onChange={({ target }) => {
            setHighlighted(0);
            onDraft(target.value);
          }}
          onKeyDown={onKeyDown}
        />
        {onStop && (
          <IconButton
            look="plain"
            icon={Square}
            label={t("stop")}
            className="[&>svg]:size-3 [&>svg]:fill-current"
            onClick={onStop}
          />
        )}
        <IconButton
          look="primary"
          icon={ArrowUp}
          label={t("send")}
          disabled={!draft.trim() || isTooLong}
          onClick={submit}
        />
      </div>
    </div>
  );
}
