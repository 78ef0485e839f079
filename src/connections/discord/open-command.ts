import { range } from "es-toolkit";
import { Temporal } from "temporal-polyfill";
import { inZone } from "../../common/calendar.ts";
import { badInput } from "../../common/errors.ts";
import { searchKey } from "../../common/fold.ts";
import { actorOf, type Scope } from "../../domain/core/scope.ts";
import {
  DEFAULT_DURATION_MINUTES,
  MAX_CAPACITY,
  MAX_DURATION_MINUTES,
  urlOf,
} from "../../domain/sessions/session-facts.ts";
import { defaultZoneOf } from "../../domain/sessions/session-writes.ts";
import { createSession } from "../../domain/sessions/sessions.ts";
import { timestampOf } from "../webhooks/discord-text.ts";
import type { Choice, Command } from "./command.ts";
import { readGameId, suggestGames } from "./game-option.ts";
import { INTEGER_OPTION, MAX_CHOICES, TEXT_OPTION } from "./protocol.ts";
import { linkButton, messageOf } from "./session-message.ts";

const DAYS_OFFERED = 120;

function comingDays(scope: Scope): Choice[] {
  const today = inZone(scope.clock(), defaultZoneOf(scope, actorOf(scope))).toPlainDate();
  return range(DAYS_OFFERED)
    .map((days) => today.add({ days }))
    .map((day) => ({ name: day.toLocaleString("en-GB", { dateStyle: "full" }), value: day.toString() }));
}

function suggestDays(scope: Scope, typed: string): Choice[] {
  const words = typed.split(/[\s,]+/).map(searchKey);
  const fits = ({ name, value }: Choice): boolean =>
    (typed.includes("-") && value.startsWith(typed.trim())) ||
    words.every((word) =>
      name.split(" ").some((part) => (/^\d{1,2}$/.test(word) ? part === word : searchKey(part).startsWith(word))),
    );
  return comingDays(scope).filter(fits).slice(0, MAX_CHOICES);
}

function readOr<Value>(read: () => Value, field: string, problem: string): Value {
  try {
    return read();
  } catch {
    throw badInput(field, problem);
  }
}

/** After a paste, Discord sends a suggestion's name in place of its value. */
function readDay(scope: Scope, text: string): Temporal.PlainDate {
  const date = comingDays(scope).find(({ name }) => searchKey(name) === searchKey(text))?.value ?? text.trim();
  return readOr(() => Temporal.PlainDate.from(date), "date", "must be picked, or written as 2027-03-18");
}

function readStart(day: Temporal.PlainDate, time: string, timeZone: string): Date {
  // A bare 7 is refused, since it may well mean the evening.
  const [, hour, minute] = /^(\d\d?)[.:](\d\d)$/.exec(time.trim()) ?? [];
  const clock = `${hour?.padStart(2, "0")}:${minute}`;
  const plainTime = readOr(() => Temporal.PlainTime.from(clock), "time", "must be on the 24-hour clock, such as 19:30");
  return new Date(day.toZonedDateTime({ timeZone, plainTime }).epochMilliseconds);
}

export const openSession: Command = {
  definition: {
    name: "open-session",
    description: "Open a public session, with a seat for you",
    options: [
      { type: TEXT_OPTION, name: "date", description: "The day", required: true, autocomplete: true },
      { type: TEXT_OPTION, name: "time", description: "The start in the club's zone, such as 19:30", required: true },
      {
        type: INTEGER_OPTION,
        name: "seats",
        description: "How many can play",
        required: true,
        min_value: 1,
        max_value: MAX_CAPACITY,
      },
      { type: TEXT_OPTION, name: "game", description: "Leave it out for an open night", autocomplete: true },
      { type: TEXT_OPTION, name: "title", description: "What to call it", max_length: 200 },
      { type: TEXT_OPTION, name: "place", description: "Where to meet", max_length: 500 },
      {
        type: INTEGER_OPTION,
        name: "minutes",
        description: `How long it lasts, or else ${DEFAULT_DURATION_MINUTES}`,
        min_value: 1,
        max_value: MAX_DURATION_MINUTES,
      },
    ],
  },

  async run(scope, { date = "", time = "", seats, game, title, place, minutes }) {
    const session = await createSession(scope, {
      startsAt: readStart(readDay(scope, date), time, defaultZoneOf(scope, actorOf(scope))),
      capacity: Number(seats),
      durationMinutes: Number(minutes ?? DEFAULT_DURATION_MINUTES),
      gameId: game ? await readGameId(scope, game) : null,
      title,
      location: place,
    });
    const link = linkButton("Details", urlOf(scope, "", session));
    return messageOf(`Your session is open, for ${timestampOf(session.startsAt)}.`, [link]);
  },

  suggest: (scope, option, typed) =>
    option === "game" ? suggestGames(scope, typed) : Promise.resolve(suggestDays(scope, typed)),
};
