import { redirect } from "next/navigation";
import { officePage } from "@/app/_pages/office-page";
import { runtime } from "@/lib/shared-runtime";

export default officePage(async ({ user }, { id }) => redirect(await runtime().notices.open(user, id!)));
