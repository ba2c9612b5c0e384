// A push service and its browsers in one, written from RFC 8030, 8291 and 8292 without the library that sends.
import assert from "node:assert/strict";
import {
  createDecipheriv,
  createECDH,
  createPublicKey,
  type ECDH,
  hkdfSync,
  randomBytes,
  randomUUID,
  verify,
} from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

interface Browser {
  serverKey: string;
  keys: ECDH;
  auth: Buffer;
}

export interface Pushed {
  endpoint: string;
  ttl: number;
  title: string;
  text: string;
  url: string;
}

const decode = (text: string) => Buffer.from(text, "base64url");

function checkToken(authorization: string, serverKey: string, origin: string): void {
  const [, head, claims, signature, key] = /^vapid t=([\w-]+)\.([\w-]+)\.([\w-]+), ?k=([\w-]+)$/.exec(
    authorization,
  )!;
  assert.equal(key, serverKey);
  const [x, y] = [1, 33].map((at) => decode(serverKey).toString("base64url", at, at + 32));
  const publicKey = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  const signed = Buffer.from(`${head}.${claims}`);
  assert(verify("sha256", signed, { key: publicKey, dsaEncoding: "ieee-p1363" }, decode(signature!)));
  const { aud, exp, sub } = JSON.parse(decode(claims!).toString()) as {
    aud: string;
    exp: number;
    sub: string;
  };
  const left = exp - Date.now() / 1000;
  assert(aud === origin && left > 0 && left <= 86_400 && /^(mailto|https):/.test(sub));
}

function decrypt(body: Buffer, { keys, auth }: Browser): string {
  const [salt, senderKey, record] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
  const derive = (secret: Buffer, salt: Buffer, info: Buffer | string, length: number) =>
    Buffer.from(hkdfSync("sha256", secret, salt, info, length));
  const info = Buffer.concat([Buffer.from("WebPush: info\0"), keys.getPublicKey(), senderKey]);
  const secret = derive(keys.computeSecret(senderKey), auth, info, 32);
  const key = derive(secret, salt, "Content-Encoding: aes128gcm\0", 16);
  const cipher = createDecipheriv("aes-128-gcm", key, derive(secret, salt, "Content-Encoding: nonce\0", 12));
  cipher.setAuthTag(record.subarray(-16));
  const padded = Buffer.concat([cipher.update(record.subarray(0, -16)), cipher.final()]);
  return padded.toString("utf8", 0, padded.lastIndexOf(2));
}

export async function startPushServer() {
  const browsers = new Map<string, Browser>();
  const pushed: Pushed[] = [];
  function take(endpoint: string, headers: IncomingHttpHeaders, body: Buffer): number {
    const browser = browsers.get(endpoint);
    if (!browser) return 410;
    if (body.length > 4096) return 413;
    if (!/^\d+$/.test(String(headers.ttl)) || headers["content-encoding"] !== "aes128gcm") return 400;
    try {
      checkToken(headers.authorization!, browser.serverKey, url);
    } catch {
      return 403;
    }
    pushed.push({ ...(JSON.parse(decrypt(body, browser)) as Pushed), endpoint, ttl: Number(headers.ttl) });
    return 201;
  }
  const server = createServer(async (request, response) => {
    response.writeHead(take(url + request.url, request.headers, await buffer(request))).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    pushed,
    subscribe(serverKey: string) {
      const [endpoint, keys, auth] = [`${url}/${randomUUID()}`, createECDH("prime256v1"), randomBytes(16)];
      browsers.set(endpoint, { serverKey, keys, auth });
      const p256dh = keys.generateKeys("base64url");
      return { endpoint, expirationTime: null, keys: { p256dh, auth: auth.toString("base64url") } };
    },
    unsubscribe: (endpoint: string) => browsers.delete(endpoint),
    close: () => new Promise((resolve) => server.close(resolve)),
  };
}
