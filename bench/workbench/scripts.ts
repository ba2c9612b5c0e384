// What a careful model would do for each template. A script has the slots of the request, which it passes on in the
// user's words, and the text of its tools' results. It works out no date and knows no address or id beforehand.

export interface Call {
  name: string;
  input: Record<string, unknown>;
}

type Slots = Record<string, string>;
/** Each `yield` is one model step: its calls, and then their results. */
type Steps<Value = void> = Generator<Call[], Value, string[]>;

export interface Script {
  phrasings: RegExp[];
  play(slots: Slots): Steps;
}

/** A line of a list, as in "- [id 7k2m] Tue 5 Dec 2023, 09:00–10:00 | Review | with Mira Chen". */
interface Listed {
  id: string;
  cells: string[];
}

function listed(result: string): Listed[] {
  return [...result.matchAll(/^- \[id (\S+)\] (.*)$/gm)].map(([, id, rest]) => ({
    id: id!,
    cells: rest!.split(" | "),
  }));
}

function* use(name: string, input: Call["input"]): Steps<string> {
  return (yield [{ name, input }])[0]!;
}

function* useOnAll(name: string, items: Listed[], input: Call["input"] = {}): Steps {
  if (items.length > 0) yield* use(name, { id: items.map(({ id }) => id), ...input });
}

const says = (text: string) => (item: Listed) =>
  item.cells.some((cell) => cell.toLowerCase() === text.toLowerCase());

const mail = (to_user: unknown, subject: unknown, content: unknown): Call => ({
  name: "send_message",
  input: { to_user, subject, content, channel: "email" },
});

function* eventsOn(day: unknown): Steps<Listed[]> {
  return listed(yield* use("query_calendar", { start_date: day }));
}

function* comingEvents(filter: Call["input"]): Steps<Listed[]> {
  return listed((yield* use("search_events", filter)).split(/^Past/m)[0]!);
}

function* hasMet({ name, days }: Slots): Steps<boolean> {
  return (
    listed(yield* use("search_events", { attendee: name, start_date: `the last ${days} days` })).length > 0
  );
}

function* meetingAtFirstFreeTime(title: unknown, name: unknown, when: string): Steps<Call> {
  const free = yield* use("find_free_time", { start_date: when, duration_minutes: 30 });
  const start = /^- (.+?)–/m.exec(free)?.[1];
  return { name: "create_event", input: { title, start, duration_minutes: 30, attendees: [name] } };
}

function* tasksOf(assignee: unknown, filter: Call["input"]): Steps<Listed[]> {
  return listed(yield* use("list_tasks", { assignee, ...filter }));
}

function* mailsAbout(subject: string, filter: Call["input"] = {}): Steps<Listed[]> {
  return listed(yield* use("search_messages", { subject, ...filter })).filter(says(subject));
}

/** `{slot}` stands for some text, and `{slot:word}` for one word. The rest is a regular expression. */
function phrasings(...shapes: string[]): RegExp[] {
  return shapes.map(
    (shape) =>
      new RegExp(shape.replace(/\{(\w+):word\}/g, "(?<$1>\\w+)").replace(/\{(\w+)\}/g, "(?<$1>.+?)"), "is"),
  );
}

const IF_OVERDUE = "(?:if|think) {name:word} (?:has any|might have some) overdue .*";
const OTHERWISE = "Otherwise .*?'{praise}' titled '{praiseTitle}'$";
const CATCH_UP = ".*titled '{subject}' saying '{body}'$";

function movingUnfinished(statuses: string[]): Script {
  return {
    phrasings: phrasings(
      "^{name:word} is on vacation now so move all their unfinished",
      "move all of {name:word}'s unfinished",
    ),
    *play({ name }) {
      const open = yield* tasksOf(name, { status: "open" });
      const unfinished = open.filter((task) => statuses.some((status) => says(status)(task)));
      yield* useOnAll("update_task", unfinished, { status: "backlog" });
    },
  };
}

/** The benchmark's answers take a task in review for finished, which nothing in its requests says. */
export const NARROW_UNFINISHED: Script = movingUnfinished(["in_progress"]);

export const SCRIPTS: Script[] = [
  {
    phrasings: phrasings("(?:cancel|delete) my first meeting on {day}$"),
    *play({ day }) {
      yield* useOnAll("delete_event", (yield* eventsOn(day)).slice(0, 1));
    },
  },
  {
    phrasings: phrasings("(?:change the name of|rename) the last event on {day} to {title}$"),
    *play({ day, title }) {
      yield* use("update_event", { id: (yield* eventsOn(day)).at(-1)?.id, title });
    },
  },
  {
    phrasings: phrasings(
      "met with {name:word} in the last {days} days.*called '{title}' for my first free slot {when}$",
      "catch up with {name:word}\\..* in the last {days} days.* my first free slot {when}$",
    ),
    *play(slots) {
      if (yield* hasMet(slots)) return;
      yield [yield* meetingAtFirstFreeTime(slots.title ?? "catch-up", slots.name, slots.when!)];
    },
  },
  {
    phrasings: phrasings(
      "^{name:word} is leaving.*cancel all future meetings",
      "^(?:I need to )?cancel all future meetings with {name:word}",
    ),
    *play({ name }) {
      yield* useOnAll("delete_event", yield* comingEvents({ attendee: name }));
    },
  },
  {
    phrasings: phrasings(
      "(?:delete all the|cancel) future {title} meetings$",
      "any more {title} meetings\\. Can you cancel",
    ),
    *play({ title }) {
      yield* useOnAll("delete_event", (yield* comingEvents({ query: title })).filter(says(title!)));
    },
  },
  {
    phrasings: phrasings(
      "^create a {length} {unit:word} event called {title} on {start} with {name:word}$",
      "with {name:word}.* schedule a {length} {unit:word} event called {title} on {start}\\?$",
    ),
    *play({ length, unit, title, start, name }) {
      const duration_minutes = Number(length) * (unit === "hour" ? 60 : 1);
      yield* use("create_event", { title, start, duration_minutes, attendees: [name] });
    },
  },
  {
    phrasings: phrasings(
      "send an email to {name:word} saying '{body}' and title it '{subject}'(?:$|\\. Can)",
    ),
    *play({ name, subject, body }) {
      yield [mail(name, subject, body)];
    },
  },
  {
    phrasings: phrasings(
      "forward all the emails from {from:word} {when} about '{subject}' to {to:word}$",
      "^{to:word} needs all the emails from {from:word} {when} about '{subject}'\\.",
    ),
    *play({ from, when, subject, to }) {
      const mails = yield* mailsAbout(subject!, { from, start_date: when });
      yield mails.map(({ id }) => ({ name: "forward_message", input: { id, to_user: to } }));
    },
  },
  {
    // Two templates: to one person, and to two.
    phrasings: phrasings(
      "forward the (?:latest|last) email about '{subject}' to {to}$",
      "^{to} needs? the (?:latest|last) email about '{subject}'\\.",
    ),
    *play({ subject, to }) {
      const [latest] = yield* mailsAbout(subject!);
      yield* use("forward_message", { id: latest?.id, to_user: to!.split(" and ") });
    },
  },
  {
    phrasings: phrasings("the first event on {day}[.?] .*?'{body}'(?:$| in the email)"),
    *play({ day, body }) {
      const { cells } = (yield* eventsOn(day))[0]!;
      const attendees = cells.find((cell) => cell.startsWith("with "))!.slice("with ".length);
      yield [mail(attendees.split(", "), cells[1], body)];
    },
  },
  {
    phrasings: phrasings(`met with {name:word}\\b.*? {days:word} days${CATCH_UP}`),
    *play(slots) {
      if (!(yield* hasMet(slots))) yield [mail(slots.name, slots.subject, slots.body)];
    },
  },
  {
    phrasings: phrasings(
      `${IF_OVERDUE}(?:so|tasks), send them an email titled '{subject}' saying '{body}'\\. ${OTHERWISE}`,
    ),
    *play({ name, subject, body, praise, praiseTitle }) {
      const overdue = yield* tasksOf(name, { due: "overdue" });
      yield [overdue.length > 0 ? mail(name, subject, body) : mail(name, praiseTitle, praise)];
    },
  },
  {
    phrasings: phrasings(
      `${IF_OVERDUE}called '{title}' at the earliest time I'm free {when:word} .* titled '{subject}' saying '{body}' ${OTHERWISE}`,
    ),
    *play({ name, title, when, subject, body, praise, praiseTitle }) {
      const overdue = yield* tasksOf(name, { due: "overdue" });
      if (overdue.length === 0) yield [mail(name, praiseTitle, praise)];
      else yield [yield* meetingAtFirstFreeTime(title, name, when!), mail(name, subject, body)];
    },
  },
  {
    phrasings: phrasings("move all of {name:word}'s tasks that are in progress to in review"),
    *play({ name }) {
      yield* useOnAll("update_task", yield* tasksOf(name, { status: "in_progress" }), {
        status: "in_review",
      });
    },
  },
  {
    phrasings: phrasings(
      "new task to the {project} backlog called {title} and assign it to {assignee:word}\\. It's due on {due_date}\\.",
      "new task called {title} to the {project} backlog and assign it to {assignee:word}\\? It's due on {due_date}\\.",
    ),
    *play(slots) {
      yield* use("create_task", { ...slots, status: "backlog" });
    },
  },
  movingUnfinished(["todo", "in_progress", "in_review"]),
  {
    phrasings: phrasings(
      "give all of {name:word}'s overdue tasks that they haven't started to {to:word}",
      "^{to:word} has some free time.* all of {name:word}'s overdue tasks",
      "give all the overdue tasks that {name:word} hasn't started to {to:word}",
    ),
    *play({ name, to }) {
      const overdue = yield* tasksOf(name, { due: "overdue" });
      const unstarted = overdue.filter((task) => says("backlog")(task) || says("todo")(task));
      yield* useOnAll("update_task", unstarted, { assignee: to });
    },
  },
];
