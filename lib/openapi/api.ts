import type { User } from "@/lib/platform/auth/user";
import type { Registry } from "@/lib/tools/registry";
import { toDocument } from "./document";
import { operationsFor } from "./operations";
import { type Reference, toReference } from "./reference";

/** The HTTP API as one user has it, in their language. */
export class Api {
  constructor(private readonly registry: Registry) {}

  /** OpenAPI 3.1. */
  document(user: User, address: string): object {
    return toDocument(operationsFor(this.registry, user), user.locale, address);
  }

  reference(user: User, address: string): Reference {
    return toReference(operationsFor(this.registry, user), user.locale, address);
  }
}
