import { headerKey, patterns, type Vocabulary } from "./header-row.ts";

// These are the headers of a list of games, in English, French, German, Spanish, Portuguese, Italian, Dutch, Polish and
// Russian.

/** Maps a header that holds ids to the catalogue that they come from. A plain `id` is usually just a row number. */
export const CATALOGUES: ReadonlyMap<string, string> = new Map([
  ["objectid", "bgg"],
  ["bggid", "bgg"],
  ["appid", "steam"],
  ["steamappid", "steam"],
]);

/** These head a game's name, and never a person's. */
export const GAME_NAMES = `objectname gamename gametitle game (board|video)game(name|title)? (name|title)of(the)?game
  jeu(desociete|video)? (nom|titre)(d[ue]|des)?jeux? (brett)?spiel spiele?(name|titel) (name|titel)desspiels
  juego(demesa)? (nombre|titulo)del?juego jogo(detabuleiro)? (nome|titulo)d[eo]jogo gioco(datavolo)?
  (nome|titolo)(del)?gioco (bord)?spel spel(naam|titel) (naam|titel)(van)?(het)?spel gra(planszowa)? (nazwa|tytul)gry игра`;
export const NAMES = "name title titre titel titulo titolo tytul nom nombre nome naam nazwa название";
export const PLURAL_NAMES = `(board|video)?games names titles jeux(desociete)? (brett)?spiele juegos(demesa)?
  jogos(detabuleiro)? giochi(datavolo)? (bord)?spellen gry(planszowe)?`;
export const DURATIONS = `duration(min|minutes)? (game|play)?length minutes mins? duree (spiel)?dauer spielzeit duracion
  duracao durata (speel)?duur speeltijd czas(gry|rozgrywki|trwania) temp[so]d[ei](jeu|jogo|gioco) tiempodejuego`;

const NUMBER_OF =
  "(number|num|no|nr|n°?|nb|nbr|nbre|nombre|numero|cantidad|quantidade|qtd|anzahl|anz|aantal|liczba|ilosc)?(of|de|der|di)?";
const PLAYERS = `(players?(count|range|number)?s?|joueurs?|(mit)?spieler(innen|zahl|anzahl)?|personen(zahl)?|jugadores|jogadores|giocatori|spelers(aantal)?|gracz[ey]|игроки|игроков)`;
const PUBLISHERS = `publisher publishers editeurs? verlage? herausgeber hersteller editorial(es)? editora? editor[ei]
  casaeditrice uitgever(ij|s)? wydaw(ca|nictwo) издатель`;

function bound(words: string, onlyAfter: string): string {
  return `${NUMBER_OF}(${words})${NUMBER_OF}${PLAYERS} ${NUMBER_OF}${PLAYERS}(${words}|${onlyAfter})`;
}

/** "Game" comes before "Name", which beside it is a person's. */
const HEADERS = {
  name: patterns(`${GAME_NAMES} ${NAMES} (app|bg)name primary(name)? bezeichnung designation intitule ${PLURAL_NAMES}`),
  id: patterns([...CATALOGUES.keys()].join(" ")),
  developer: patterns(`developer developers (game)?developers?(name)? developedby devs? studios?
    developpeurs? entwickler desarrollador(a|es)? desenvolvedor(a|es)? sviluppator[ei] ontwikkelaars? producent разработчик
    (game|boardgame)?designers? designedby authors? creators? auteurs? createurs? (spiele)?autor(a|en|es|in|e|i|zy)?
    disenador(es)? ontwerpers? projektant автор ${PUBLISHERS}`),
  genres: patterns(`genres genre gamegenres? generos? gener[ei] gatun(ek|ki) жанры? (game|boardgame)?categor(y|ies?)
    [ck]ategorien? [ck]ategorias? categorieen domains? gametype typeofgame typedejeu spiel(art|typ)
    tipod[ei](juego|jogo|gioco) (soort|type)spel (typ|rodzaj)gry`),
  year: patterns(`year yearpublished releaseyear yearofrelease releasedate released
    (published|publication|publishing|publish|released|pub)(year|date|in|on) (year|date)(of)?(released?|publication)
    datepublished originalrelease(year|date) published release
    annee (annee|date)(de|d)?(sortie|parution|publication|edition) parution
    jahr (erscheinungs|veroffentlichungs)(jahr|datum) erschienen veroffentlichung
    ani?o (ani?o|fecha|data)(de)?(publicacion|lanzamiento|edicion|salida|publicacao|lancamento) lanzamiento lancamento
    anno (anno|data)(di)?(pubblicazione|uscita) jaar (uitgave|publicatie)jaar jaarvanuitgave uitgebracht
    rok (rok|data)(wydania|premiery) год годвыпуска`),
  minPlayers: patterns(bound("min|mini|minimum|minimaa?l(e|na)?|minimos?|mindest", "from|von|ab|desde|vanaf|od")),
  maxPlayers: patterns(bound("max|maxi|maximum|maximaa?le?|maximos?|massimo|maks(ymalna)?", "to|bis|hasta|ate|tot|do")),
  players: patterns(`${NUMBER_OF}${PLAYERS}`),
  minutes: patterns(`playingtime (avg|average)?playtime(min|minutes)? ${DURATIONS} time temp[so] tiempo czas
    max(imum)?(play|playing)?time min(imum)?(play|playing)?time`),
  weight: patterns(`avgweight averageweight (bgg|game)weight (avg|average)?complexity(average|rating)? weight complexite
    komplexitat complejidad complexidade complessita complexiteit zlozonosc peso`),
  isExpansion: patterns(
    `isexpansion itemtype subtype expansion extension erweiterung expansao espansione uitbreiding dodatek`,
  ),
  owned: patterns(`own owned isowned iown incollection possedee? (im)?besitz lotengo enpropiedad tenho possuo
    posseduto inbezit posiadam`),
};

export type Field = keyof typeof HEADERS;

export const GAME_LIST: Vocabulary<Field> = { headers: HEADERS, required: ["name"] };

export const PUBLISHER_HEADERS = patterns(PUBLISHERS);

/** These leave no doubt about their field. Any other header that fits one is only a good guess. */
export const SURE =
  /^(genres?|year(published|ofrelease)?|release(year|date|d)|(min|max)(imum)?players|players(min|max))$/;

const PLURAL_HEADERS = patterns(PLURAL_NAMES);

/** A word such as "Games" may head a column of names, but alone on its line it is more often a title. */
export function isPluralName(header: string): boolean {
  return PLURAL_HEADERS.some((pattern) => pattern.test(headerKey(header)));
}
