import { readBytes } from "@/app/api/_http/body";
import { route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";

const MAX_FILE_MEGABYTES = 50;

export const { GET, POST, PUT, PATCH, DELETE } = route<{ path: string[] }>({
  async PUT(caller, request, { path }) {
    return runtime().uploadFile(caller, path.join("/"), await readBytes(request, MAX_FILE_MEGABYTES));
  },
});
