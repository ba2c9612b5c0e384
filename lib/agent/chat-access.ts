import { z } from "zod";
import type { User } from "@/lib/platform/auth/user";
import type { Tx } from "@/lib/platform/db/client";
import type { Chat } from "@/lib/platform/db/generated/client";
import { AppError } from "@/lib/platform/errors";
import { storable } from "@/lib/platform/validate";

export const uuid = z.guid().toLowerCase();

export function noSuchChat(): AppError {
  return new AppError("RESOURCE_NOT_FOUND", {
    en: "You have no such chat. It may have been deleted.",
    zh: "找不到此对话，它可能已被删除。",
  });
}

export async function requireChat(db: Tx, user: User, id: string): Promise<Chat> {
  const chat = await db.chat.findUnique({ where: { id: storable(id.toLowerCase()), userId: user.id } });
  if (chat) return chat;
  throw noSuchChat();
}
