/** ICU messages by area and key. Each is a pair, so one that lacks its translation does not compile. */
export type Strings = Record<string, Record<string, [english: string, chinese: string]>>;
