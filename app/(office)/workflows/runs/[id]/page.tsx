import { officePage } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { RunPage } from "@/components/workflows/run/run-page";
import { runtime } from "@/lib/shared-runtime";

export const generateMetadata = titled("workflows");

export default officePage(async ({ user }, { id }) => (
  <RunPage key={id} run={await runtime().runs.get(user, id!, { hasDetails: false })} />
));
