import { route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";

// A second wall behind the sanitiser, which also holds when the page is opened outside its frame.
// It keeps our origin so that its images get the login cookie, and the Inbox can measure it.
const POLICY = [
  "default-src 'none'",
  "style-src 'unsafe-inline'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'self'",
  "sandbox allow-same-origin allow-popups allow-popups-to-escape-sandbox",
].join("; ");

export const { GET, POST, PUT, PATCH, DELETE } = route<{ id: string }>({
  async GET({ user }, _request, { id }) {
    return new Response(await runtime().messageParts.html(user, id), {
      headers: {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Security-Policy": POLICY,
        "Referrer-Policy": "no-referrer",
        "X-DNS-Prefetch-Control": "off",
        "Cache-Control": "no-store",
      },
    });
  },
});
