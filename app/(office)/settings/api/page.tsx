import { officePage } from "@/app/_pages/office-page";
import { currentAddress } from "@/app/_pages/programs";
import { titled } from "@/app/_pages/session";
import { ReferencePage } from "@/components/programs/reference-page";
import { runtime } from "@/lib/shared-runtime";

export const generateMetadata = titled("api");

export default officePage(async ({ user }) => (
  <ReferencePage {...(await runtime().api()).reference(user, await currentAddress())} />
));
