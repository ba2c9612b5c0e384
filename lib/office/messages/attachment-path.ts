// An attachment has a path, so that whatever takes a file takes it too.

export function attachmentPath(messageId: string, name: string): string {
  return `message:${messageId}/${name}`;
}

export function readAttachmentPath(path: string): { messageId: string; name: string } | null {
  const [, messageId, name] = /^message:([^/]+)\/(.+)$/s.exec(path) ?? [];
  return messageId && name ? { messageId, name } : null;
}

/** Names from mail as plain file names, each different from the others. */
export function toFileNames(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((given) => {
    const plain = given
      .normalize()
      .replace(/[\p{Cc}\p{Bidi_Control}\p{Surrogate}]/gu, "")
      .replace(/[\\/]/g, "_")
      .trim();
    const [, stem, extension = ""] = /^(.*?)(\.\w{1,10})?$/s.exec(plain)!;
    const short = /[^\s.]/.test(stem!) ? [...stem!].slice(0, 150).join("") : "attachment";
    let name = short + extension;
    for (let copy = 2; taken.has(name); copy++) name = `${short} (${copy})${extension}`;
    taken.add(name);
    return name;
  });
}
