import { patterns, type Vocabulary } from "../reading/header-row.ts";
import { DURATIONS, GAME_NAMES, NAMES, PLURAL_NAMES } from "../reading/headers.ts";

export const PLAYER = "player|joueur|spieler|jugador|jogador|giocatore|speler|gracz";

/** A header with one of these names one person, so a comma in its cells parts no names. */
export const ONE_PLAYER = `(${PLAYER})(name)? person who ${NAMES}`;

/** "Name" is the game's only where nothing else names that. */
const HEADERS = {
  date: patterns(`playedat playdate dateplayed dateof(the)?(play|game|match) playedon date(time)? gamedate (spiel)?datum fecha data dia when played day
    jour timestamp дата`),
  game: patterns(`${GAME_NAMES} gameplayed ${PLURAL_NAMES} itemname ${NAMES}`),
  id: patterns("bggid objectid"),
  year: patterns("gameyear yearpublished releaseyear"),
  play: patterns("play (play|match|session|game|partie|partida|partita)(id|no|nr|num|number|uuid) match"),
  table: patterns("table(no|nr|number)? tisch mesa tavolo tafel"),
  players:
    patterns(`players? (${PLAYER})(s|es|names?)? giocatori gracze mitspieler participants? teilnehmer attendees people
    whoplayed ${ONE_PLAYER}`),
  opponents: patterns("opponents? (played)?with against vs versus otherplayers gegner adversaires? losers? verlierer"),
  username: patterns("username"),
  winner:
    patterns(`winners?(name)? won wins? iswinner whowon wonby victor gagnante?s? vainqueurs? gewinner(in)? sieger(in)?
    gewonnen ganador(a|es)? vencedor(a|es)? vincitor[ei] winnaars? zwyciezc[ay] result outcome resultat ergebnis resultado`),
  score:
    patterns(`scores? (player|final|total)scores? points? pts vps? victorypoints punkte puntos puntuacion pontos pontuacao
    punti punteggio punten punkty wynik`),
  place: patterns(
    "place(ment|d)? rank(ing)? position finish platz(ierung)? rang classement puesto posicion posicao posizione plaats miejsce",
  ),
  team: patterns("team equipe equipo squadra druzyna"),
  quantity: patterns(
    "quantity qty (number|num|no)?(of)?plays playcount timesplayed count anzahl parties partidas partite aantal",
  ),
  minutes: patterns(`${DURATIONS} play(ing)?time timeplayed`),
  time: patterns("(start)?time start uhrzeit heure hora ora tijd godzina"),
  location: patterns("location(name)? venue where lieu ort lugar local luogo locatie lokalizacja place miejsce plaats"),
  expansions: patterns(
    "expansions?(used)? extensions? erweiterung(en)? expansiones expans(ao|oes) espansion[ei] uitbreiding(en)? dodatki",
  ),
  note: patterns(`notes? comments? remarks? commentaires? notiz(en)? kommentare? bemerkung(en)? notas? comentarios? observacoes
    commenti opmerking(en)? uwagi komentarze?`),
};

export type LogField = keyof typeof HEADERS;

export const PLAY_LOG: Vocabulary<LogField> = { headers: HEADERS, required: ["game", "date"] };

/** "Download mine" begins with these. */
export const OWN_HEADERS = "play,played at,game,minutes,confirmed,player,username";
