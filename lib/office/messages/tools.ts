import type { Tool } from "@/lib/tools/define";
import { readMessage } from "./read-message";
import { searchMessages } from "./search-messages";
import { sendMessage } from "./send-message";

export const messageTools: Tool[] = [sendMessage, searchMessages, readMessage];
