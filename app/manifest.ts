import type { MetadataRoute } from "next";

/** An iPhone gives Web Push only to a site that is on its home screen as an app. */
export default function manifest(): MetadataRoute.Manifest {
  return {
    name: "Deskhand",
    start_url: "/",
    display: "standalone",
    icons: [{ src: "/icon.svg", sizes: "any", type: "image/svg+xml" }],
  };
}
