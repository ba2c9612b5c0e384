const APPROVING =
  /^(y|yes|yep|yeah|ok|okay|sure|go ahead|do it|(yes,? )?(please )?(send( it)?|approve[d]?|confirm(ed)?)|是的?|好的?|可以|行|对|确认|确定|同意|批准|发送?吧?|发出去吧?)[\s.!。！]*$/i;
const UNDOING = /^(please )?(undo( (it|that|this))?|撤销(一下|刚才的操作|上一步)?|撤回)[\s.!。！]*$/i;

/**
 * Typing "yes" or "undo" does nothing by itself: it brings the card in question into view.
 * Returns which hint to show, or null if the text is an ordinary message.
 */
export function pointAtCard(text: string, chat: HTMLElement): "useTheCard" | "useUndo" | "noUndo" | null {
  const hint = APPROVING.test(text) ? "useTheCard" : UNDOING.test(text) ? "useUndo" : null;
  // After a later reply, "yes" answers that reply.
  const selector =
    hint === "useUndo" ? "section:has([data-undo])" : '[data-last] section[data-state="pending"]';
  const card = hint && [...chat.querySelectorAll<HTMLElement>(selector)].at(-1);
  if (!card) return hint === "useUndo" ? "noUndo" : null;
  card.scrollIntoView({ block: "center", behavior: "smooth" });
  card.focus({ preventScroll: true });
  return hint;
}
