import { queryOf, route } from "@/app/api/_http/route";
import { sendFile } from "@/app/api/_http/send-file";
import { runtime } from "@/lib/shared-runtime";
import { success } from "@/lib/tools/results";

export const { GET, POST, PUT, PATCH, DELETE } = route<{ path: string[] }>({
  async GET({ user }, request, { path }) {
    const { reports } = runtime();
    const query = queryOf(request);
    if (Object.keys(query).length === 0) return success(await reports.preview(user, path.join("/")));
    return sendFile(await reports.download(user, path.join("/"), query));
  },
});
