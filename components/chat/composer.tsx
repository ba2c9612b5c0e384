"use client";

import { ArrowUp, Paperclip, Square } from "lucide-react";
import {
  type ClipboardEvent,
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
import { AttachedFiles } from "./attached-files";
import { CommandForm } from "./command-form";
import type { Attachments } from "./use-attachments";
import type { Send } from "./use-conversation";

interface Props {
  draft: string;
  onDraft: (text: string) => void;
  attachments: Attachments;
  onSend: Send;
  /** Set while a reply is running. */
  onStop?: () => void;
}

// A Chinese keyboard types 、 or ／ on the slash key.
const MENU_QUERY = /^[/／、](\S*)$/;

export function Composer({ draft, onDraft, attachments, onSend, onStop }: Props): ReactNode {
  const t = useTranslations("chat");
  const { tools } = useViewer();
  const menuId = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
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
  const { paths, uploading } = attachments;
  const canSend = (draft.trim() !== "" || paths.length > 0) && uploading.length === 0 && !isTooLong;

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
    if (!canSend) return;
    onDraft("");
    attachments.set(() => []);
    onSend(draft.trim(), paths.length > 0 ? { attachments: paths } : undefined);
  }

  function onPaste(event: ClipboardEvent): void {
    const { files, types } = event.clipboardData;
    // Spreadsheets and word processors add a picture of the text that was copied.
    if (files.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    attachments.add([...files]);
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
      {attachments.problem && <Notice tone="bad">{attachments.problem}</Notice>}
      <AttachedFiles
        paths={paths}
        uploading={uploading}
        onRemove={(path) => attachments.set((all) => all.filter((other) => other !== path))}
      />
      <div className="flex items-end gap-1 rounded-xl border border-edge/60 bg-raised p-1.5 shadow-xs focus-within:border-accent">
        <IconButton
          icon={Paperclip}
          label={t("attach")}
          className="-mr-1"
          onClick={() => picker.current!.click()}
        />
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            attachments.add([...target.files!]);
            target.value = "";
            box.current!.focus();
          }}
        />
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
          onPaste={onPaste}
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
        <IconButton look="primary" icon={ArrowUp} label={t("send")} disabled={!canSend} onClick={submit} />
      </div>
    </div>
  );
}
