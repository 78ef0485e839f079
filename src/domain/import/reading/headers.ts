import { identityKey, searchKey } from "../../../common/fold.ts";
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

const NUMBER_OF = "(number|num|no|nr|n°|nb|nbr|nbre|nombre|numero|anzahl|anz)?(of|de|der)?";
const PLAYERS = "(players?(count|range|number)?s?|joueurs?|spieler(zahl|anzahl)?|jugadores|игроки|игроков)";
const PUBLISHERS = "publisher publishers editeurs? verlage? herausgeber editorial(es)? editora? издатель";

function bound(words: string): string {
  return `${NUMBER_OF}(${words})${NUMBER_OF}${PLAYERS} ${NUMBER_OF}${PLAYERS}(${words})`;
}

/** Lists the headers that can fill each field, the best first. A column goes to the first field that wants it. */
const HEADERS = {
  name: patterns(`objectname name title game gamename gametitle
    (board|video)game(name|title)? (name|title)of(the)?game appname primary(name)? (board|video)?games names titles
    titre jeux? (nom|titre)d[ue]jeu nom titel (brett)?spiele? spiel(name|titel) namedesspiels
    titulo juegos? (nombre|titulo)del?juego nombre название игра`),
  id: patterns([...CATALOGUES.keys()].join(" ")),
  developer: patterns(`developer developers (game)?developers?(name)? developedby devs? studios?
    developpeurs? entwickler desarrollador(a|es)? разработчик
    (game|boardgame)?designers? designedby authors? creators? auteurs? createurs? (spiele)?autor(en|es|in)?
    disenador(es)? автор ${PUBLISHERS}`),
  genres: patterns(`genres genre gamegenres? generos? жанры?
    (game|boardgame)?categor(y|ies?) kategorien? categorias? domains?`),
  year: patterns(`year yearpublished releaseyear yearofrelease releasedate released
    (published|publication|publishing|publish|released|pub)(year|date|in|on) (year|date)(of)?(released?|publication)
    datepublished originalrelease(year|date) published release
    annee (annee|date)(de|d)(sortie|parution|publication|edition) sortie parution
    jahr (erscheinungs|veroffentlichungs)(jahr|datum) erschienen veroffentlichung
    ano (ano|fecha)(de)?(publicacion|lanzamiento|edicion|salida) lanzamiento год годвыпуска`),
  minPlayers: patterns(
    `minplayers minimumplayers playersmin ${bound("min|mini|minimum|minimal|minimale|minimo|mindest")}`,
  ),
  maxPlayers: patterns(`maxplayers maximumplayers playersmax ${bound("max|maxi|maximum|maximal|maximale|maximo")}`),
  players: patterns(`${NUMBER_OF}${PLAYERS}`),
  owned: patterns("own owned isowned iown incollection possedee? (im)?besitz lotengo enpropiedad"),
};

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

export interface Match {
  position: number;
  /** The best header has the lowest rank. */
  rank: number;
}

/** Finds the headers that fit a field. A header with a remark, such as `Year (BGG)`, ranks after all those without. */
export class HeaderRow {
  readonly keys: string[];
  private readonly keysWithoutRemark: string[];

  constructor(readonly headers: string[]) {
    this.keys = headers.map(headerKey);
    this.keysWithoutRemark = headers.map((header) => headerKey(header.split(/[([]/, 1)[0] ?? ""));
  }

  matches(field: Field): Match[] {
    return this.fitting(HEADERS[field]);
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
