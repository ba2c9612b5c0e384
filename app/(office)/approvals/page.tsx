import { officePage } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { ApprovalsPage } from "@/components/approvals/approvals-page";
import { runtime } from "@/lib/shared-runtime";

export const generateMetadata = titled("approvals");

export default officePage(async ({ user }) => <ApprovalsPage {...await runtime().activity.cards(user)} />);
