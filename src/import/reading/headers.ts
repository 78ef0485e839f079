import { identityKey, searchKey } from "../../common/fold.ts";
import { HEADER_KEY_LENGTH } from "../limits.ts";

/** Maps a header that holds ids to the catalogue that they come from. A plain `id` is usually just a row number. */
export const CATALOGUES: ReadonlyMap<string, string> = new Map([
  ["objectid", "bgg"],
  ["bggid", "bgg"],
  ["appid", "steam"],
  ["steamappid", "steam"],
]);

/** Each word is a pattern for a whole search key, which has no accents, spaces or punctuation. */
function patterns(words: string): RegExp[] {
  return words.split(/\s+/).map((word) => new RegExp(`^(${word})$`, "u"));
}

const PLURAL_NAMES = "(board|video)?games names titles jeux(desociete)? (brett)?spiele juegos(demesa)?";
const NUMBER_OF = "(number|num|no|nr|n°|nb|nbr|nbre|nombre|numero|cantidad|anzahl|anz)?(of|de|der)?";
const PLAYERS =
  "(players?(count|range|number)?s?|joueurs?|(mit)?spieler(innen|zahl|anzahl)?|personen(zahl)?|jugadores|игроки|игроков)";
const PUBLISHERS = "publisher publishers editeurs? verlage? herausgeber hersteller editorial(es)? editora? издатель";
/** With one of these remarks, a header means something else, as in `Players (best)` and `Year (bought)`. */
const OTHER_MEANING = /[([].*(best|rec|ideal|optim|bought|purchas|acqui|added|played|owner|borrow)/i;

function bound(words: string, onlyAfter: string): string {
  return `${NUMBER_OF}(${words})${NUMBER_OF}${PLAYERS} ${NUMBER_OF}${PLAYERS}(${words}|${onlyAfter})`;
}

/**
 * Lists the headers that can fill each field, the best first. A column goes to the first field that wants it.
 * "Game" comes before "Name", which beside it is a person's.
 */
const HEADERS = {
  name: patterns(`objectname gamename gametitle game (board|video)game(name|title)? (name|title)of(the)?game
    jeu(desociete|video)? (nom|titre)(d[ue]|des)?jeux? (brett)?spiel spiele?(name|titel) (name|titel)desspiels
    juego(demesa)? (nombre|titulo)del?juego игра
    name title titre titel titulo nom nombre название (app|bg)name primary(name)? bezeichnung designation intitule
    ${PLURAL_NAMES}`),
  id: patterns([...CATALOGUES.keys()].join(" ")),
  developer: patterns(`developer developers (game)?developers?(name)? developedby devs? studios?
    developpeurs? entwickler desarrollador(a|es)? разработчик
    (game|boardgame)?designers? designedby authors? creators? auteurs? createurs? (spiele)?autor(a|en|es|in)?
    disenador(es)? автор ${PUBLISHERS}`),
  genres: patterns(`genres genre gamegenres? generos? жанры? (game|boardgame)?categor(y|ies?) kategorien? categorias?
    domains? gametype typeofgame typedejeu spiel(art|typ) tipodejuego`),
  year: patterns(`year yearpublished releaseyear yearofrelease releasedate released
    (published|publication|publishing|publish|released|pub)(year|date|in|on) (year|date)(of)?(released?|publication)
    datepublished originalrelease(year|date) published release
    annee (annee|date)(de|d)?(sortie|parution|publication|edition) parution
    jahr (erscheinungs|veroffentlichungs)(jahr|datum) erschienen veroffentlichung
    ani?o (ani?o|fecha)(de)?(publicacion|lanzamiento|edicion|salida) lanzamiento год годвыпуска`),
  minPlayers: patterns(bound("min|mini|minimum|minimale?|minimos?|mindest", "from|von|ab|desde")),
  maxPlayers: patterns(bound("max|maxi|maximum|maximale?|maximos?", "to|bis|hasta")),
  players: patterns(`${NUMBER_OF}${PLAYERS}`),
  owned: patterns("own owned isowned iown incollection possedee? (im)?besitz lotengo enpropiedad"),
};

/** These leave no doubt about their field. Any other header that fits one is only a good guess. */
const SURE = /^(genres?|year(published|ofrelease)?|release(year|date|d)|(min|max)(imum)?players|players(min|max))$/;

const PUBLISHER_HEADERS = patterns(PUBLISHERS);

export type Field = keyof typeof HEADERS;
export const FIELDS = Object.keys(HEADERS) as Field[];

/** Returns the same key for headers that differ only in case or Unicode form. */
export function headerIdentity(header: string): string {
  return identityKey(header.slice(0, HEADER_KEY_LENGTH));
}

export function headerKey(header: string): string {
  return searchKey(header.slice(0, HEADER_KEY_LENGTH));
}

/** A word such as "Games" may head a column of names, but alone on its line it is more often a title. */
export function isPluralName(header: string): boolean {
  return patterns(PLURAL_NAMES).some((pattern) => pattern.test(headerKey(header)));
}

interface Match {
  position: number;
  /** The best header has the lowest rank. */
  rank: number;
}

/** Finds the headers that fit a field. A header with a remark, such as `Year (BGG)`, ranks after all those without. */
export class HeaderRow {
  readonly keys: string[];
  readonly keysWithoutRemark: string[];

  constructor(readonly headers: string[]) {
    this.keys = headers.map(headerKey);
    this.keysWithoutRemark = headers.map((header) =>
      OTHER_MEANING.test(header.slice(0, HEADER_KEY_LENGTH)) ? "" : headerKey(header.split(/[([]/, 1)[0] ?? ""),
    );
  }

  matches(field: Field): Match[] {
    return this.fitting(HEADERS[field]);
  }

  isGuess(position: number): boolean {
    return !SURE.test(this.keys[position] ?? "");
  }

  publisher(): number | undefined {
    return this.fitting(PUBLISHER_HEADERS)[0]?.position;
  }

  /** Finds the column that a user named, by its header or else by its number. */
  positionOf(wanted: string): number | undefined {
    const named = this.headers.findIndex((header) => headerIdentity(header) === headerIdentity(wanted));
    if (named >= 0) return named;
    return /^[1-9]\d*$/.test(wanted) && Number(wanted) <= this.headers.length ? Number(wanted) - 1 : undefined;
  }

  list(): string {
    return `The headers are: ${this.headers.map((header) => JSON.stringify(header.slice(0, 60))).join(", ")}`;
  }

  private fitting(wanted: RegExp[]): Match[] {
    const rankOf = (key = ""): number => wanted.findIndex((pattern) => pattern.test(key));
    return this.keys
      .flatMap((key, position) => {
        const [whole, bare] = [rankOf(key), rankOf(this.keysWithoutRemark[position])];
        return whole < 0 && bare < 0 ? [] : { position, rank: whole < 0 ? wanted.length + bare : whole };
      })
      .sort((one, other) => one.rank - other.rank);
  }
}
