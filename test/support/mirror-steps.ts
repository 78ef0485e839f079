import * as op from "./generated/operations.ts";
import { PASSWORD } from "./hall.ts";

// `mirror.test.ts` mixes these with the privacy model's steps. A new mutation gets a step in one of the two, or a place here.

const people = "nodes { id }";

/** These are each type's own fields, which look the same to every member. */
export const MIRRORED = {
  Player: "username name bio role isSuspended score region { id } picture { width }",
  Game: "name year genres { id } picture { width }",
  Session: `title location startsAt capacity seatsLeft isCancelled seriesId game { id } owner { id } cohosts { id } guests { name }
    absentees { id } players { ${people} } waitlist { ${people} } replies(reply: MAYBE) { ${people} }`,
  Series: `visibility owner { id } regulars { ${people} } nextStarts(count: 1)`,
  Announcement: "heading: title text author { id }",
  Table:
    "label: title startsAt endsAt seatsLeft host { id } about: game { id } sitting: players { id } guests { name }",
  Tournament: "stage: status game { id } entrants { hasDropped player { id } } rounds { pairings { hasResult } }",
  League: "name owner { id } games { id }",
  Comment: "text author { id }",
  Poll: "question: title isClosed session { id } author { id } chosen { id } options { id game { id } votes { answer player { id } } }",
  Play: "note isConfirmed sharesDetails game { id } session { id } loggedBy { id } results { player { id } isWinner }",
  Quest: "step: status awaitsReview author { id } taker { id } about: game { id }",
  Match: "status session { id } playing: players { id }",
};

/** These change none of those fields. */
export const UNMIRRORED = `addPushSubscription removePushSubscription setPushKinds setEmailKinds markNotificationsRead
  changeEmail verifyEmail requestEmailVerification changePassword createPasswordReset requestPasswordReset resetPassword
  logIn logOut createToken revokeToken createCalendarUrl linkIdentity unlinkIdentity
  invitePlayers createInvitationLink revokeInvitation createScenario deleteScenario
  setSignUpAlert updateClub sendTestMail setAdminNote report resolveReport`.split(/\s+/);

/** These need a provider or a game in play, and record the events of `signUp`, `startMaze` and `abandonMatch`, or none that is logged. */
export const UNMIXED = `finishSignIn chooseInAdventure moveInMaze
  startBallWar startBallWarAlone steerInBallWar switchInBallWar addBallsInBallWar`.split(/\s+/);

const call = (text) => ({ send: [`mutation { ${text} }`] });
const ask = (text) => call(`${text} { __typename }`);
const by = (client, step) => ({ ...step, by: client });
const results = (...players) =>
  `results: [${players.map(({ id }) => `{ playerId: ${id} }`).join()}, { name: "Sam", isWinner: true }]`;

/** Beside what a privacy step gets, these get a random row of each table in `some`, `as` for the member with an id, and a new `word`. */
export const MORE_STEPS = {
  signUp: ({ word }) =>
    ask(`signUp(input: { name: "N", username: "${word}", email: "${word}@example.org", password: "${PASSWORD}" })`),
  updateProfile: ({ word, some }) => ask(`updateProfile(input: { bio: "${word}", regionId: ${some.region.id} })`),
  renamePlayer: ({ admin, other, word }) => by(admin, ask(`renamePlayer(playerId: ${other.id}, name: "${word}")`)),
  updatePlayer: ({ admin, some }) =>
    by(admin, ask(`updatePlayer(playerId: ${some.player.id}, input: { isSuspended: false })`)),
  setRole: ({ admin, other }) => by(admin, ask(`setRole(playerId: ${other.id}, role: BOT)`)),
  deletePlayer: ({ admin, other }) => ({ ...by(admin, call(`deletePlayer(playerId: ${other.id})`)), leaves: other }),
  removeContent: ({ admin, other, flip }) => ({
    by: admin,
    send: [flip() ? op.SuspendAndRemove : op.DeleteAndRemove, other],
    leaves: other,
  }),
  reviewApplication: ({ admin, some }) =>
    by(admin, ask(`reviewApplication(playerId: ${some.player.id}, approve: true)`)),
  updateAnnouncement: ({ admin, some, word }) =>
    by(admin, ask(`updateAnnouncement(id: ${some.announcement.id}, input: { text: "${word}" })`)),
  deleteAnnouncement: ({ admin, some }) => by(admin, call(`deleteAnnouncement(id: ${some.announcement.id})`)),
  updateTable: ({ admin, some, word }) =>
    by(admin, ask(`updateTable(id: ${some.table.id}, input: { title: "${word}" })`)),
  deleteTable: ({ admin, some }) => by(admin, call(`deleteTable(id: ${some.table.id})`)),
  copyTables: ({ id }) => ask(`copyTables(sessionId: ${id})`),
  enterAll: ({ admin, some }) => by(admin, ask(`addEntrants(tournamentId: ${some.tournament.id}, names: ["A", "B"])`)),
  setDropped: ({ admin, some, flip }) =>
    by(admin, ask(`setDropped(entrantId: ${some.entrant.id}, hasDropped: ${flip()})`)),
  undoRound: ({ admin, some }) => by(admin, ask(`undoRound(tournamentId: ${some.tournament.id})`)),
  cutToKnockout: ({ admin, some }) => by(admin, ask(`cutToKnockout(tournamentId: ${some.tournament.id}, top: 2)`)),
  finishTournament: ({ admin, some }) => by(admin, ask(`finishTournament(id: ${some.tournament.id})`)),
  reopenTournament: ({ admin, some }) => by(admin, ask(`reopenTournament(id: ${some.tournament.id})`)),
  deleteTournament: ({ admin, some }) => by(admin, call(`deleteTournament(id: ${some.tournament.id})`)),
  createLeague: ({ word, at, some }) =>
    ask(
      `createLeague(input: { name: "${word}", startsAt: "${at(-1)}", endsAt: "${at(9)}", placePoints: [1], gameIds: [${some.game.id}] })`,
    ),
  updateLeague: ({ admin, some, word }) =>
    by(admin, ask(`updateLeague(id: ${some.league.id}, input: { name: "${word}" })`)),
  deleteLeague: ({ admin, some }) => by(admin, call(`deleteLeague(id: ${some.league.id})`)),
  awardPoints: ({ admin, other }) => by(admin, ask(`awardPoints(playerId: ${other.id}, points: 5, reason: "Help")`)),
  removePicture: ({ actor }) => call(`removePicture(nodeId: "${btoa(`Player:${actor.id}`).replaceAll("=", "")}")`),
  createRegion: ({ admin, word }) => by(admin, ask(`createRegion(name: "${word}")`)),
  renameRegion: ({ admin, word, some }) => by(admin, ask(`renameRegion(id: ${some.region.id}, name: "${word}")`)),
  deleteRegion: ({ admin, some }) => by(admin, call(`deleteRegion(id: ${some.region.id === 1 ? 0 : some.region.id})`)),

  createGame: ({ word }) => ask(`createGame(input: { name: "${word}", genres: ["${word}", "Party"] })`),
  updateGame: ({ admin, some, word }) => by(admin, ask(`updateGame(id: ${some.game.id}, input: { name: "${word}" })`)),
  deleteGame: ({ admin, some }) => by(admin, call(`deleteGame(id: ${some.game.id})`)),
  mergeGames: ({ admin, some }) => by(admin, ask(`mergeGames(dropId: ${some.game.id}, keepId: ${some.keptGame.id})`)),
  renameGenre: ({ admin, some }) => by(admin, ask(`renameGenre(id: ${some.genre.id}, name: "Party")`)),
  deleteGenre: ({ admin, some }) => by(admin, call(`deleteGenre(id: ${some.genre.id})`)),

  setGame: ({ id, some }) =>
    ask(`updateSession(id: ${id}, input: { gameId: ${some.game.id}, guestsPerPlayer: 1, capacity: 4 })`),
  beginNow: ({ word }) => ask(`createSession(input: { capacity: 4, title: "${word}", guestsPerPlayer: 2 })`),
  joinSession: ({ id }) => ask(`joinSession(id: ${id})`),
  sitOut: ({ id }) => ask(`sitOut(sessionId: ${id})`),
  addGuest: ({ id, word }) => ask(`addGuest(sessionId: ${id}, name: "${word}")`),
  removeGuest: ({ admin, some }) => by(admin, ask(`removeGuest(id: ${some.guest.id})`)),
  setAttendance: ({ admin, some }) =>
    by(
      admin,
      ask(
        `setAttendance(sessionId: ${some.participant.sessionId}, playerId: ${some.participant.playerId}, attended: false)`,
      ),
    ),
  resetInviteCode: ({ id }) => ask(`resetInviteCode(id: ${id})`),
  resetSeriesInviteCode: ({ seriesId }) => ask(`resetSeriesInviteCode(id: "${seriesId}")`),
  deleteSeries: ({ id }) => call(`deleteSeries(fromSessionId: ${id})`),

  editComment: ({ as, some, word }) =>
    by(as(some.comment.authorId), ask(`editComment(id: ${some.comment.id}, text: "${word}")`)),
  deleteComment: ({ admin, some }) => by(admin, call(`deleteComment(id: ${some.comment.id})`)),
  openPoll: ({ some, word, at }) =>
    ask(`createPoll(input: { title: "${word}", options: [{ gameId: ${some.game.id}, startsAt: "${at(5)}" }] })`),
  voteYes: ({ some }) => ask(`vote(optionId: ${some.pollOption.id}, answer: YES)`),
  addPollOption: ({ admin, some }) =>
    by(admin, ask(`addPollOption(pollId: ${some.poll.id}, option: { gameId: ${some.game.id} })`)),
  deletePollOption: ({ admin, some }) => by(admin, ask(`deletePollOption(id: ${some.pollOption.id})`)),
  deletePoll: ({ admin, some }) => by(admin, call(`deletePoll(id: ${some.poll.id})`)),

  logTogether: ({ id, some, actor, other }) =>
    ask(`logPlay(input: { gameId: ${some.game.id}, sessionId: ${id}, ${results(actor, other)} })`),
  editPlay: ({ admin, id, some }) => by(admin, ask(`editPlay(id: ${some.play.id}, input: { sessionId: ${id} })`)),
  updatePlay: ({ admin, some, other }) =>
    by(admin, ask(`updatePlay(id: ${some.play.id}, input: { gameId: ${some.game.id}, ${results(other)} })`)),
  deletePlay: ({ admin, some }) => by(admin, call(`deletePlay(id: ${some.play.id})`)),
  confirmPlay: ({ as, some }) => by(as(some.playResult.playerId), ask(`confirmPlay(id: ${some.playResult.playId})`)),
  disownPlay: ({ as, some }) => by(as(some.playResult.playerId), ask(`disownPlay(id: ${some.playResult.playId})`)),
  reclaimPlay: ({ as, some }) =>
    by(as(some.playDisowning.playerId), ask(`reclaimPlay(id: ${some.playDisowning.playId})`)),
  disownAll: ({ other }) => call(`disownPlaysLoggedBy(playerId: ${other.id})`),
  reclaimAll: ({ other }) => call(`reclaimPlaysLoggedBy(playerId: ${other.id})`),
  linkPlainName: ({ other }) => call(`linkPlainName(name: "Sam", playerId: ${other.id})`),
  shareDetails: ({ flip }) => call(`shareImportedDetails(isShared: ${flip()})`),
  importPlays: ({ word }) => ({ file: `Date,Game,Players,Winner\n2026-05-01,${word},"Sam, Kim",Sam\n` }),

  postQuest: ({ some, flip }) =>
    ask(
      `postQuest(input: { regionId: 1, name: "Q", description: "Do it.", gameId: ${some.game.id}, proof: ${flip() ? "HONOR" : "APPROVAL"} })`,
    ),
  takeQuest: ({ some }) => ask(`takeQuest(id: ${some.quest.id})`),
  declineQuest: ({ as, some }) => by(as(some.quest.takerId), ask(`declineQuest(id: ${some.quest.id})`)),
  finishQuest: ({ as, some }) => by(as(some.quest.takerId), ask(`finishQuest(id: ${some.quest.id})`)),
  reviewQuest: ({ admin, some, flip }) => by(admin, ask(`reviewQuest(id: ${some.quest.id}, approve: ${flip()})`)),
  releaseQuest: ({ admin, some }) => by(admin, ask(`releaseQuest(id: ${some.quest.id})`)),
  deleteQuest: ({ admin, some }) => by(admin, call(`deleteQuest(id: ${some.quest.id})`)),

  startAdventure: () => ask('startAdventure(characterName: "Hero")'),
  abandonMatch: ({ as, some }) => by(as(some.match.creatorId), ask(`abandonMatch(id: ${some.match.id})`)),
};
