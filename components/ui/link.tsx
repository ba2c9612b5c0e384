import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** Every page is made for the moment, so fetching one ahead would cost the server work and save none. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}
