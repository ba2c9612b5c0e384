import { route } from "@/app/api/_http/route";
import { sendFile } from "@/app/api/_http/send-file";
import { runtime } from "@/lib/shared-runtime";

export const { GET, POST, PUT, PATCH, DELETE } = route<{ id: string; name: string }>({
  async GET({ user }, _request, { id, name }) {
    return sendFile({ name, ...(await runtime().messageParts.attachment(user, id, name)) });
  },
});
