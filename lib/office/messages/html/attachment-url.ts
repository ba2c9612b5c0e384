// The browser imports this file, so it needs nothing from Node.

export function attachmentUrl(messageId: string, name: string): string {
  return `/api/v1/messages/${encodeURIComponent(messageId)}/attachments/${encodeURIComponent(name)}`;
}
