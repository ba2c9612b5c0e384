import { queryOf, route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";

export const { GET, POST, PUT, PATCH, DELETE } = route(
  {
    async POST({ user, isReadOnly, requestId }, request) {
      const { gate, mcp } = runtime();
      const [address, { tools, read_only }] = [gate.addressOf(request.headers), queryOf(request)];
      // Any value but a clear no, so that a slip leaves the client with less.
      isReadOnly ||= read_only !== undefined && read_only !== "false";
      return (await mcp()).answer({ user, isReadOnly, requestId, address, tools }, request);
    },
  },
  { needsToken: true, forReaders: ["POST"] },
);
