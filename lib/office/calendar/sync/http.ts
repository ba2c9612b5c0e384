// The only way out to a calendar address that a user has entered, or that such an address has led to.
import { isAllowed, isSameSite, isWebAddress } from "./addresses";
import * as problems from "./problems";
import type { Answer, Call } from "./transport";

const MOST_REDIRECTS = 5;
const REDIRECTS = [301, 302, 307, 308];
const SEE_OTHER = 303;

export interface Login {
  /** What the user entered. The password goes to its site alone. */
  url: string;
  username: string;
  password: string;
}

export class GuardedHttp {
  constructor(
    private readonly allowedHosts: string[],
    private readonly login: Login,
    private readonly stop?: AbortSignal,
  ) {}

  /** Any status is an answer. Throws an AppError if there is none. */
  async send(call: Call): Promise<Answer> {
    let { url } = call;
    for (let hops = 0; hops <= MOST_REDIRECTS && isWebAddress(url); hops++) {
      const answer = await this.sendOnce({ ...call, url });
      const { status, headers } = answer;
      const isSentOn =
        REDIRECTS.includes(status) || (status === SEE_OTHER && !/PUT|DELETE/.test(call.method));
      const next = isSentOn && headers.location && URL.parse(headers.location, url.href);
      if (!next) return answer;
      url = next;
    }
    throw problems.badRedirect(call.url);
  }

  private authorization({ method, url }: Call): { Authorization?: string } {
    const { username, password } = this.login;
    if (!username && !password) return {};
    const home = new URL(this.login.url);
    if (!isSameSite(home, url)) {
      // A download may move to a host that needs no login. Nothing else works without one.
      if (method === "GET") return {};
      throw problems.otherSite(home, url);
    }
    if (url.protocol === "http:" && !isAllowed(url, this.allowedHosts)) throw problems.plainPassword(url);
    return { Authorization: `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}` };
  }

  private async sendOnce(call: Call): Promise<Answer> {
    const headers = { "User-Agent": "Deskhand", Accept: "*/*", ...call.headers, ...this.authorization(call) };
    // Loaded on demand, to keep it out of every start.
    const { request } = await import("./transport");
    return request({ ...call, headers }, isAllowed(call.url, this.allowedHosts), this.stop);
  }
}
