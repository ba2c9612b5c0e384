// The browser imports this file, so it needs nothing from Node.

/** Those that a user may turn off. The others were asked for, or say that a send went wrong. */
export const OPTIONAL_KINDS = ["task", "meeting", "assignment", "approval", "workflow"] as const;
export type OptionalKind = (typeof OPTIONAL_KINDS)[number];
export type NoticeKind = OptionalKind | "reminder" | "note" | "send";

export const NOTICE_CHANNELS = ["push", "email", "webhook", "none"] as const;
export type NoticeChannel = (typeof NOTICE_CHANNELS)[number];
