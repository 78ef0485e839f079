import { badInput } from "../common/errors.ts";
import { parseId } from "../common/id.ts";
import { digest } from "../common/secrets.ts";
import type { KnownGame } from "./complete-game.ts";
import { MAX_LISTED_MATCHES } from "./limits.ts";
import { developerKeyOf, type Traits } from "./same-game.ts";

const KEY_BYTES = 6;
const NAMES_IN_WARNING = 10;

type Shown = Pick<Traits, "name" | "developer" | "year">;

/** Shows a game of a file that was matched by its name, with the catalogue's games that it may be. */
export interface NameMatch extends Shown {
  /** An answer names the game by this. */
  key: string;
  candidates: (Shown & { id: string })[];
  /** This is a candidate's id or "new". It is null while several fit and the user has not chosen. */
  choice: string | null;
  /** Nothing but the user's answer can decide it. */
  isQuestion: boolean;
}

function shown({ name, developer, year }: Traits): Shown {
  return { name, developer, year };
}

function parseAnswer(answer: string): [string, number | "new"] {
  const [, key, choice] = /^([\w-]+)=(.+)$/.exec(answer) ?? [];
  if (!key || !choice) throw badInput("match", "must be a key from the preview, then =, and a game's id or new");
  return [key, choice === "new" ? choice : parseId("Game", choice)];
}

function namesIn(matches: NameMatch[], count: number): string {
  const names = matches.slice(0, NAMES_IN_WARNING).map(({ name }) => JSON.stringify(name));
  return names.join(", ") + (count > names.length ? ` and ${count - names.length} more` : "");
}

/** Applies the user's answers to the matches by name, and lists those for the preview. */
export class NameMatches {
  private readonly answers: Map<string, number | "new">;
  private readonly lists: Record<"questions" | "otherDevelopers" | "others", NameMatch[]> = {
    questions: [],
    otherDevelopers: [],
    others: [],
  };
  private unanswered = 0;

  constructor(answers: string[]) {
    this.answers = new Map(answers.map(parseAnswer));
  }

  /** Returns null where the user has yet to choose. */
  choose(imported: Traits, fitting: KnownGame[], likeliest: KnownGame[]): KnownGame | "new" | null {
    const key = Buffer.from(digest(imported.identity), "base64url").toString("hex", 0, KEY_BYTES);
    const answer = this.answers.get(key);
    const [likely] = likeliest as [KnownGame];
    const isQuestion = likeliest.length > 1;
    const chosen =
      answer === "new" ? answer : (fitting.find(({ id }) => id === answer) ?? (isQuestion ? null : likely));
    if (chosen === null) this.unanswered++;
    const developers = [imported, likely].map(developerKeyOf);
    const hasOtherDeveloper = !developers.includes(null) && developers[0] !== developers[1];
    const list = this.lists[isQuestion ? "questions" : hasOtherDeveloper ? "otherDevelopers" : "others"];
    if (list.length < MAX_LISTED_MATCHES) {
      const candidates = fitting.map((game) => ({ id: String(game.id), ...shown(game) }));
      const choice = chosen === null || chosen === "new" ? chosen : String(chosen.id);
      list.push({ key, ...shown(imported), candidates, choice, isQuestion });
    }
    return chosen;
  }

  /** Those that most need a look come first. */
  list(): NameMatch[] {
    return Object.values(this.lists).flat().slice(0, MAX_LISTED_MATCHES);
  }

  warnings(): string[] {
    if (this.unanswered === 0) return [];
    const names = namesIn(
      this.lists.questions.filter(({ choice }) => choice === null),
      this.unanswered,
    );
    return [`Several games in the catalogue fit each of these, which are left out until you choose: ${names}.`];
  }
}
