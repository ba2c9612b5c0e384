// An attendee's mailed answer, applied to the organiser's event.
import { addressOf, ANSWERED_AT, attendeeIn, putResponse, responseOf } from "../ical/attendees";
import { exceptionsOf, singleOut, sourceOf } from "../ical/exceptions";
import { all, type Component, eventsOf, first, masterOf, sequenceIn, textOf } from "../ical/jcal";
import { spanOf } from "../ical/times";
import { hasOccurrence, isAtSameTime, keyIn, withZonesOf } from "./revise";
import { speaksFor } from "./revision";

/** Returns the event with the answers that this sender may give, and that are not older than those it has. */
export function withReply(stored: Component, reply: Component, sender: string): Component {
  const content = withZonesOf(reply, stored);
  const borrowed = content[2].length - stored[2].length;
  // The series' own first, so that an answer to one occurrence stands.
  const answers = eventsOf(reply)
    .map((mailed) => ({ mailed, key: keyIn(content, mailed) }))
    .sort((a, b) => Number(a.key !== null) - Number(b.key !== null));

  for (const { mailed, key } of answers) {
    if (key === null ? !masterOf(content) : !hasOccurrence(content, key)) continue;
    const draft = structuredClone(content);
    const asked = key === null ? masterOf(draft)! : singleOut(draft, key);
    // Adding a guest raises SEQUENCE and tells nobody else, so an answer to the same time still counts.
    const isCurrent = sequenceIn(mailed) >= sequenceIn(asked);
    const isSameTime = first(mailed, "dtstart") && isAtSameTime(mailed, reply, asked, draft);
    if (!isCurrent && !isSameTime) continue;

    const answeredAt = textOf(mailed, "dtstamp");
    for (const answer of all(mailed, "attendee")) {
      const address = [addressOf(answer)];
      const isNews = (event: Component) => {
        const attendee = attendeeIn(event, address);
        if (!attendee || !speaksFor(sender, attendee, answer)) return false;
        // An answer that came another way is as old as the event's last change.
        const known = responseOf(attendee) === "needs_action" ? "" : textOf(event, "dtstamp");
        return answeredAt >= (attendee[1][ANSWERED_AT] ?? known);
      };
      if (!isNews(sourceOf(content, key))) continue;
      const following = exceptionsOf(content).filter(
        ({ event, key: own }) =>
          key === null && isNews(event) && (isCurrent || isUnmoved(content, event, own)),
      );
      const answered = key === null ? masterOf(content)! : singleOut(content, key);
      for (const event of [answered, ...following.map(({ event }) => event)]) {
        const attendee = attendeeIn(event, address)!;
        putResponse(attendee, responseOf(answer));
        if (answeredAt) attendee[1][ANSWERED_AT] = answeredAt;
      }
    }
  }
  // The reply's zones were only for reading it.
  content[2] = content[2].slice(borrowed);
  return content;
}

function isUnmoved(content: Component, event: Component, key: number): boolean {
  return spanOf(event, content).wall === key;
}
