import { distance } from "fastest-levenshtein";
import { wholeName } from "./names";
import { type Person, toPerson } from "./person";

const skeletonOf = (email: string) =>
  email.replaceAll("rn", "m").replaceAll("vv", "w").replace(/[1i]/g, "l").replaceAll("0", "o");

function isAlike(outsider: Person, colleague: Person): boolean {
  const [user = "", domain = ""] = outsider.email.split("@");
  const [theirUser, theirDomain = ""] = colleague.email.split("@");
  // One letter is all that many real addresses at one company differ by.
  if (domain === theirDomain) return skeletonOf(user) === skeletonOf(theirUser!);
  const isNearDomain =
    distance(skeletonOf(domain), skeletonOf(theirDomain)) <= 2 ||
    domain.includes(theirDomain.replace(/[^.]+$/, ""));
  const isNamedSo =
    wholeName(outsider.name) === wholeName(colleague.name) ||
    outsider.name.toLowerCase().includes(colleague.email);
  return isNamedSo || (isNearDomain && distance(user, theirUser!) <= Number(user.length > 4));
}

/** The colleague whom someone outside the team could be taken for, by name or by address. */
export function lookalikeOf(person: Person, team: Person[]): Person | null {
  if (team.some(({ email }) => email === person.email)) return null;
  const colleague = team.find((one) => isAlike(person, one));
  return colleague ? toPerson(colleague) : null;
}
