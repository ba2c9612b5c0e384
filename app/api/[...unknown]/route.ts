import { AppError } from "@/lib/platform/errors";
import { route } from "../_http/route";

function notFound(): never {
  throw new AppError("RESOURCE_NOT_FOUND", {
    en: "The API has no such path. /api/v1/openapi.json lists them.",
    zh: "API 中没有此路径，请查阅 /api/v1/openapi.json。",
  });
}

export const { GET, POST, PUT, PATCH, DELETE } = route({
  GET: notFound,
  POST: notFound,
  PUT: notFound,
  PATCH: notFound,
  DELETE: notFound,
});
