// This browser's side of Web Push.

export type PushRefusal = "noPush" | "denied" | "noService";

/** Call it from a click, or the browser will not ask for permission. */
export async function subscribeHere(): Promise<PushSubscriptionJSON | PushRefusal> {
  if (!("serviceWorker" in navigator && "PushManager" in window)) return "noPush";
  if ((await Notification.requestPermission()) !== "granted") return "denied";
  const { data } = (await (await fetch("/api/v1/notices/push")).json()) as { data: { public_key: string } };
  await navigator.serviceWorker.register("/notice-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // An old one may be for another server's key, or one that the push service has ended.
  await unsubscribeHere();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: data.public_key }).then(
    (subscription) => subscription.toJSON(),
    () => "noService",
  );
}

/** The server drops the subscription when the push service says that it is gone. */
export async function unsubscribeHere(): Promise<void> {
  const registration = await navigator.serviceWorker?.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
}
