import { z } from "zod";

export const personSchema = z.object({ name: z.string(), email: z.string() });

export interface Person {
  name: string;
  email: string;
}

/** A person as a plan holds them. Someone without an account has no id. */
export interface Resolved extends Person {
  id: string | null;
  sample: boolean;
}

export function toPerson({ name, email }: Person): Person {
  return { name, email };
}

export function nameAndAddress({ name, email }: Person): string {
  return name === email ? email : `${name} <${email}>`;
}
