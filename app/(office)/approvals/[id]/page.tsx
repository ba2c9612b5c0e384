import { officePage } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { ActionPage } from "@/components/approvals/action-page";
import { runtime } from "@/lib/shared-runtime";

export const generateMetadata = titled("approvals");

export default officePage(async (caller, { id }) => (
  <ActionPage action={await runtime().decisions.get(caller, id!)} />
));
