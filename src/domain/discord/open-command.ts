import { range } from "es-toolkit";
import { Temporal } from "temporal-polyfill";
import { inZone } from "../../common/calendar.ts";
import { clip } from "../../common/clip.ts";
import { badInput } from "../../common/errors.ts";
import { identityKey, searchKey } from "../../common/fold.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { type Game, listGames } from "../games/game-reads.ts";
import { MAX_PAGE_SIZE } from "../core/pages.ts";
import { DEFAULT_DURATION_MINUTES, MAX_CAPACITY, MAX_DURATION_MINUTES, urlOf } from "../sessions/session-facts.ts";
import { defaultZoneOf } from "../sessions/session-writes.ts";
import { createSession } from "../sessions/sessions.ts";
import { timestampOf } from "../webhooks/discord-text.ts";
import type { Choice, Command } from "./command.ts";
import { INTEGER_OPTION, MAX_CHOICES, TEXT_OPTION } from "./protocol.ts";
import { linkButton, messageOf } from "./session-message.ts";

/** A picked game's value has this in front of its id, since a game may be called 1830. */
const PICKED = "id:";
const DAYS_OFFERED = 120;

async function gamesNamed(scope: Scope, name: string, first: number): Promise<Game[]> {
  return (await listGames(scope, { first, orderBy: "NAME", filter: { name } })).nodes;
}

async function suggestGames(scope: Scope, typed: string): Promise<Choice[]> {
  return (await gamesNamed(scope, typed, MAX_CHOICES)).map(({ id, name, year }) => ({
    name: clip(name, 90) + (year === null ? "" : ` (${year})`),
    value: `${PICKED}${id}`,
  }));
}

function suggestDays(scope: Scope, typed: string): Choice[] {
  const today = inZone(scope.clock(), defaultZoneOf(scope, actorOf(scope))).toPlainDate();
  const words = typed.split(/[\s,]+/).map(searchKey);
  const fits = ({ name, value }: Choice): boolean =>
    (typed.includes("-") && value.startsWith(typed.trim())) ||
    words.every((word) =>
      name.split(" ").some((part) => (/^\d{1,2}$/.test(word) ? part === word : searchKey(part).startsWith(word))),
    );
  return range(DAYS_OFFERED)
    .map((days) => today.add({ days }))
    .map((day) => ({ name: day.toLocaleString("en-GB", { dateStyle: "full" }), value: day.toString() }))
    .filter(fits)
    .slice(0, MAX_CHOICES);
}

/** Discord also sends what was typed without picking a suggestion. */
async function readGameId(scope: Scope, text: string): Promise<string> {
  if (text.startsWith(PICKED)) return text.slice(PICKED.length);
  const found = await gamesNamed(scope, text, MAX_PAGE_SIZE);
  const [game, namesake] = found.filter(({ name }) => identityKey(name) === identityKey(text));
  if (!game || namesake) throw badInput("game", "must be picked from the suggestions");
  return String(game.id);
}

function readOr<Value>(read: () => Value, field: string, problem: string): Value {
  try {
    return read();
  } catch {
    throw badInput(field, problem);
  }
}

function readStart(date: string, time: string, timeZone: string): Date {
  const day = readOr(() => Temporal.PlainDate.from(date.trim()), "date", "must be picked, or written as 2027-03-18");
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
      startsAt: readStart(date, time, defaultZoneOf(scope, actorOf(scope))),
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
