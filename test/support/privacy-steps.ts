import { DAY } from "../../src/common/clock.ts";
import * as op from "./generated/operations.ts";
import { PASSWORD } from "./hall.ts";

// The steps that `privacy-model.test.ts` mixes. A new feature adds its mutations here, and what it shows to `VIEW`.

/** This is all that a member can read. A text in it gives away the session that it was written for. */
export const VIEW = `{
  sessions(first: 100, filter: { includeCancelled: true }) { nodes {
    id title location cancelReason guests { name } tables { displayName note } tournament { entrants { name } } comments(first: 20) { nodes { text } }
    announcements(first: 5) { nodes { text } } } }
  announcements(first: 100) { nodes { text } }
  polls(first: 100) { nodes { title } }
  plays(first: 100) { nodes { note } }
  matches(first: 100) { nodes { session { title } } }
  notifications(first: 100) { nodes { text session { title } } }
}`;

const gameId = "1";
const raw = (field) => `mutation { ${field} { __typename } }`;

/**
 * A step gets a session with its series, another member, `flip()` for a coin, and `secret()` for a text that is written
 * for that session alone. `invites` says that a host who takes the step means to let that member in. `code` is one that
 * the actor was given, and `leaves` says that the step ends an account's access.
 */
export const STEPS = {
  createSession: ({ visibility, at }) => ({
    send: [op.CreateSession, { input: { capacity: 3, visibility, startsAt: at(2) } }],
  }),
  createSeries: ({ visibility, at, flip }) => ({
    send: [
      op.CreateSeries,
      {
        input: { capacity: 3, visibility, startsAt: at(2), ownerTakesSeat: flip() },
        repeat: { unit: "WEEK", count: 3 },
      },
    ],
  }),
  makePrivate: ({ id, secret }) => ({
    send: [op.UpdateSession, { id, input: { visibility: "PRIVATE", title: secret(), location: secret() } }],
  }),
  makePublic: ({ id }) => ({ send: [op.UpdateSession, { id, input: { visibility: "PUBLIC" } }] }),
  updateSeries: ({ id, visibility }) => ({
    send: [op.UpdateSeries, { id, input: { visibility } }],
    sharesWithSeries: visibility === "PRIVATE",
  }),
  reschedule: ({ id, at }) => ({ send: [op.Reschedule, { id, startsAt: at(3) }] }),
  extend: ({ seriesId }) => ({ send: [op.Extend, { id: seriesId, count: 1 }] }),
  cancel: ({ id, secret }) => ({ send: [op.Cancel, { id, reason: secret() }] }),
  reinstate: ({ id }) => ({ send: [op.Reinstate, { id }] }),
  deleteSession: ({ id }) => ({ send: [op.DeleteSession, { id }] }),

  join: ({ id }) => ({ send: [op.Wait, { id }] }),
  joinByCode: ({ id, code }) => ({ send: [op.Wait, { id, inviteCode: code }], code }),
  reply: ({ id }) => ({ send: [op.SetReply, { id, reply: "MAYBE" }] }),
  leave: ({ id }) => ({ send: [op.Leave, { id }] }),
  joinSeries: ({ seriesId, code }) => ({ send: [op.JoinSeries, { id: seriesId, inviteCode: code }] }),
  leaveSeries: ({ seriesId }) => ({ send: [op.LeaveSeries, { id: seriesId }] }),
  setRegular: ({ seriesId, playerId, flip }) => ({
    send: [op.SetRegular, { id: seriesId, playerId, isRegular: flip() || flip() }],
  }),

  addPlayer: ({ id, playerId }) => ({ send: [op.AddWithSeat, { id, playerId }], invites: true }),
  remove: ({ id, playerId, flip }) => ({ send: [flip() ? op.RemovePlayer : op.RemoveFromLater, { id, playerId }] }),
  setCohost: ({ id, playerId, flip }) => ({ send: [op.SetCohost, { id, playerId, andLater: flip() }], invites: true }),
  transfer: ({ id, playerId, flip }) => ({
    send: [flip() ? op.Transfer : op.TransferLater, { id, playerId }],
    invites: true,
  }),
  stepDown: ({ id, flip }) => ({ send: [op.StepDown, { id, andLater: flip() }] }),

  openTable: ({ id, secret, flip }) => ({
    send: [
      op.OpenTable,
      { id, input: { capacity: 2, gameId, title: secret(), note: secret(), hostTakesSeat: flip() } },
    ],
  }),
  joinTable: ({ table }) => ({ send: [op.JoinTable, { id: table?.id ?? 0 }] }),
  leaveTable: ({ table }) => ({ send: [op.LeaveTable, { id: table?.id ?? 0 }] }),

  createTournament: ({ id }) => ({
    send: [op.CreateTournament, { input: { sessionId: id, gameId, format: "SWISS" } }],
  }),
  addEntrants: ({ tournament, playerId, secret }) => ({
    send: [op.AddEntrants, { id: tournament?.id ?? 0, playerIds: [playerId], names: [secret()] }],
  }),
  pairRound: ({ tournament }) => ({ send: [op.PairRound, { id: tournament?.id ?? 0 }] }),
  reportResult: ({ pairing }) => ({
    send: [
      op.ReportResult,
      {
        id: pairing?.id ?? 0,
        results: pairing?.seats?.map(({ entrantId }, seat) => ({ entrantId, place: seat + 1 })) ?? [],
      },
    ],
  }),

  comment: ({ id, secret }) => ({ send: [op.PostComment, { id, text: secret() }] }),
  announce: ({ id, secret }) => ({ send: [op.Announce, { sessionId: id, title: secret(), text: secret() }] }),
  announceToSeries: ({ seriesId }) => ({ send: [op.Announce, { seriesId }] }),
  block: ({ other, flip }) => ({ send: [op.Block, { id: other.id, isBlocked: flip() }] }),
  createPoll: ({ id, secret, at }) => ({
    send: [op.CreatePoll, { input: { sessionId: id, title: secret(), options: [{ startsAt: at(4) }, { gameId }] } }],
  }),
  vote: ({ option }) => ({ send: [op.Vote, { id: option?.id ?? 0 }] }),
  closePoll: ({ option }) => ({ send: [op.ClosePoll, { id: option?.pollId ?? 0, optionId: option?.id }] }),
  reopenPoll: ({ option }) => ({ send: [raw(`reopenPoll(id: ${option?.pollId ?? 0})`)] }),
  logPlay: ({ id, actor, secret }) => ({
    send: [op.LogPlay, { input: { gameId, sessionId: id, note: secret(), results: [{ playerId: actor.id }] } }],
  }),
  startMaze: ({ id }) => ({ send: [raw(`startMaze(sessionId: ${id})`)] }),
  want: ({ flip }) => ({ send: [op.SetShelf, { id: gameId, wants: flip() }] }),

  deleteAccount: ({ actor }) => ({ send: [op.DeleteAccount, { password: PASSWORD }], leaves: actor }),
  suspend: ({ admin, other }) => ({ by: admin, send: [op.SetSuspended, other], leaves: other }),
  wait: ({ hall }) => (hall.advance(DAY / 2), { send: [op.Me] }),
};
