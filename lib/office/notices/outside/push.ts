// Web Push. The library signs and encrypts, and the request leaves by our own guarded way.
import { ECDH } from "node:crypto";
import type { VapidKeys } from "web-push";
import { z } from "zod";
import type { User } from "@/lib/platform/auth/user";
import type { PushDevice } from "@/lib/platform/db/generated/client";
import { AppError } from "@/lib/platform/errors";
import type { Platform } from "@/lib/platform/services";
import { cut } from "@/lib/platform/validate";
import type { Message } from "./message";
import { postGuarded } from "./post";

const KEPT_SECONDS = 24 * 3600;
/** The subscription has ended. */
const GONE = [404, 410];

function isPublicKey(key: string): boolean {
  try {
    return ECDH.convertKey(key, "prime256v1", "base64url", "base64url") === key;
  } catch {
    return false;
  }
}

const base64url = z
  .string()
  .max(200)
  .overwrite((text) => Buffer.from(text, "base64url").toString("base64url"));
const expected = { params: { expected: { en: "the keys of a push subscription", zh: "推送订阅的密钥" } } };

/** What a browser's `PushSubscription.toJSON()` gives. */
export const subscriptionSchema = z.object({
  endpoint: z.string().max(2000),
  keys: z
    .object({ p256dh: base64url, auth: base64url })
    .refine(({ p256dh, auth }) => isPublicKey(p256dh) && auth.length === 22, expected),
});

const library = () => import("web-push");

export async function vapidKeys({ db, settings }: Platform): Promise<VapidKeys> {
  let row = await db.pushKey.findFirst();
  if (!row) {
    const sealed = await settings.seal(JSON.stringify((await library()).generateVAPIDKeys()));
    // Of two processes that each make a pair, both keep the first.
    row = await db.$transaction((tx) =>
      tx.pushKey.upsert({ where: { id: 1 }, create: { id: 1, sealed }, update: {} }),
    );
  }
  return JSON.parse(await settings.unseal(row.sealed)) as VapidKeys;
}

/** False if the browser is gone. */
async function pushTo(
  platform: Platform,
  user: User,
  device: PushDevice,
  { id, title, text, url, staleAt }: Message,
  signal: AbortSignal,
): Promise<boolean> {
  const { db, settings, now } = platform;
  const subscription = JSON.parse(await settings.unseal(device.sealed)) as z.infer<typeof subscriptionSchema>;
  // Within a push message's 4 KB, however the characters are escaped.
  const payload = JSON.stringify({ id, title: cut(title, 150), text: cut(text, 400), url });
  // Apple refuses a subject that is not a public address or a mailbox.
  const subject = url.startsWith("https:") ? new URL(url).origin : `mailto:${user.email}`;
  const { endpoint, headers, body } = (await library()).generateRequestDetails(subscription, payload, {
    vapidDetails: { subject, ...(await vapidKeys(platform)) },
    TTL: staleAt ? Math.max(0, Math.ceil((staleAt.getTime() - now().getTime()) / 1000)) : KEPT_SECONDS,
    urgency: "high",
  });
  const address = new URL(endpoint);
  const { status } = await postGuarded({ url: address, headers, body }, settings.current, signal);
  if (status < 300) return true;
  if (GONE.includes(status)) {
    await db.pushDevice.deleteMany({ where: { id: device.id } });
    return false;
  }
  throw new AppError("EXTERNAL_SERVICE_ERROR", {
    en: `The push service ${address.host} did not take the notice (HTTP ${status}). If this lasts, turn push on again in that browser.`,
    zh: `推送服务 ${address.host} 未接收通知（HTTP ${status}）。如果一直如此，请在该浏览器中重新开启推送。`,
  });
}

/** To every browser of the user's. It has worked if one took it. */
export async function byPush(
  platform: Platform,
  user: User,
  message: Message,
  signal: AbortSignal,
): Promise<void> {
  const devices = await platform.db.pushDevice.findMany({ where: { userId: user.id } });
  const outcomes = await Promise.allSettled(
    devices.map((device) => pushTo(platform, user, device, message, signal)),
  );
  if (outcomes.some((outcome) => outcome.status === "fulfilled" && outcome.value)) return;
  throw (
    outcomes.find((outcome) => outcome.status === "rejected")?.reason ??
    new AppError("CONFLICT", {
      en: "No browser of yours takes push notices any more. Turn push on again in the one that you use.",
      zh: "你已没有可接收推送的浏览器。请在常用的浏览器中重新开启推送。",
    })
  );
}
