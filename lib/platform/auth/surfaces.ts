/** What a call can come through. */
export const SURFACES = ["chat", "page", "http", "cli", "mcp", "workflow"] as const;
export type Surface = (typeof SURFACES)[number];
