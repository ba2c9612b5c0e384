import { officePage } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { PreviewPage } from "@/components/files/preview/preview-page";
import { runtime } from "@/lib/shared-runtime";

export const generateMetadata = titled("files");

/** A mangled link still opens the file. */
const toCount = (text = "") => (/^\d{1,9}$/.test(text) ? Number(text) : undefined);

export default officePage(async (caller, query) => {
  const [from, offset, length] = [query.from, query.offset, query.length].map((text) => toCount(text));
  const shown = await runtime().files.show(caller.user, query.path ?? "", { from, offset });
  return <PreviewPage shown={shown} highlight={offset === undefined ? null : { offset, length }} />;
});
