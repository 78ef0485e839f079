import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/clock.ts";
import { pluck } from "../support/client.ts";
import { idsOf, kindsOf, lineOf, newsOf, openNight, openSeries } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { game, useHall } from "../support/hall.ts";
import { connect } from "../support/socket.ts";

const hall = useHall();

const offers = () => [{ startsAt: hall.in(3 * DAY) }, { startsAt: hall.in(4 * DAY), gameId: "1" }];
const openPoll = (author, fields = {}) =>
  author.ok(op.CreatePoll, { input: { title: "When?", options: offers(), ...fields } });
const listed = async (viewer, isClosed) => pluck(await viewer.ok(op.Polls, { isClosed }), "id");

test("members answer each option, change their minds, and watch it live", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const poll = await openPoll(ada);
  const [{ id }] = poll.options;
  const stream = connect(ada).subscribe(op.PollChanged, poll);
  await stream.value();
  await bob.ok(op.Vote, { id });
  expect((await stream.value()).options).toEqual([{ yes: 1 }, { yes: 0 }]);
  await cy.ok(op.Vote, { id, answer: "NO" });
  expect((await bob.ok(op.Vote, { id, answer: "MAYBE" })).options[0]).toMatchObject({
    yes: 0,
    maybe: 1,
    no: 1,
    viewerAnswer: "MAYBE",
    votes: [{ player: { id: cy.id } }, { player: { id: bob.id } }],
  });
  expect((await bob.ok(op.Vote, { id, answer: null })).options[0]).toMatchObject({ maybe: 0, viewerAnswer: null });
  for (const operation of [op.AddPollOption, op.ClosePoll, op.DeletePoll])
    expect(await bob.outcome(operation, { id: poll.id, option: { gameId: "2" } })).toBe("FORBIDDEN");
  expect((await ada.ok(op.AddPollOption, { id: poll.id, option: { gameId: "2" } })).options).toHaveLength(3);
  await ada.ok(op.DeletePoll, poll);
  await stream.ended();
  expect(await bob.outcome(op.Vote, { id })).toBe("NOT_FOUND");
});

test("a bad poll is refused with its cause, and a game that a poll offers cannot be deleted", async () => {
  const ada = await hall.player();
  for (const [fields, outcome] of [
    [{ title: " " }, "BAD_USER_INPUT title"],
    [{ options: [] }, "BAD_USER_INPUT options"],
    [{ options: [{}] }, "BAD_USER_INPUT options"],
    [{ options: [{ gameId: "1" }, { gameId: "1" }] }, "BAD_USER_INPUT options"],
    [
      { options: Array.from({ length: 51 }, (_, days) => ({ startsAt: hall.in(days * DAY) })) },
      "BAD_USER_INPUT options",
    ],
    [{ options: [{ startsAt: hall.in(-DAY) }] }, "BAD_USER_INPUT startsAt"],
    [{ options: [{ gameId: "999" }] }, "NOT_FOUND"],
    [{ closesAt: hall.in(0) }, "BAD_USER_INPUT closesAt"],
  ])
    expect(await ada.outcome(op.CreatePoll, { input: { title: "When?", options: offers(), ...fields } })).toBe(outcome);
  const offered = await ada.ok(op.CreateGame, game());
  await openPoll(ada, { options: [{ gameId: offered.id }] });
  expect(await ada.outcome(op.DeleteGame, offered)).toBe("CONFLICT");
});

test("closing on an option makes a session, and seats the yes voters in the order of their votes", async () => {
  const [ada, bob, cy, dee, unsure] = await hall.players(5);
  const poll = await openPoll(ada);
  const [other, option] = poll.options;
  await bob.ok(op.Vote, { id: option.id, answer: "MAYBE" });
  for (const player of [dee, cy, bob, dee, ada]) await player.ok(op.Vote, option);
  await unsure.ok(op.Vote, { id: option.id, answer: "MAYBE" });
  const closing = { id: poll.id, optionId: option.id, session: { capacity: 3, gameId: "2", startsAt: hall.in(DAY) } };
  const closed = await ada.ok(op.ClosePoll, closing);
  expect(closed).toMatchObject({ isClosed: true, chosen: { id: option.id } });
  expect(await ada.ok(op.GetNight, closed.session)).toMatchObject({
    startsAt: option.startsAt,
    game: { id: "1" },
    polls: [{ id: poll.id }],
  });
  expect(await lineOf(ada, closed.session)).toEqual([idsOf([ada, dee, cy]), [bob.id]]);

  expect(await ada.ok(op.ClosePoll, closing)).toEqual(closed);
  expect(await ada.outcome(op.ClosePoll, { ...closing, optionId: other.id })).toBe("CONFLICT");
  for (const [player, ending] of [
    [cy, /seat\.$/],
    [bob, /waitlist\.$/],
    [unsure, /^POLL_CLOSED .* on Fri 5 Mar, 12:00 UTC\.$/],
  ])
    expect(await newsOf(player)).toEqual([expect.stringMatching(ending)]);
  await ada.ok(op.DeleteSession, closed.session);
  expect((await ada.ok(op.GetPoll, poll)).session).toBeNull();
});

test("closesAt ends the voting and chooses nothing, and an option can still be chosen", async () => {
  const [ada, bob] = await hall.players(2);
  const poll = await openPoll(ada, { closesAt: hall.in(HOUR) });
  await bob.ok(op.Vote, poll.options[0]);
  expect(await listed(bob, false)).toContain(poll.id);
  hall.advance(HOUR);
  expect(await ada.outcome(op.Vote, poll.options[0])).toBe("CONFLICT");
  expect(await ada.ok(op.GetPoll, poll)).toMatchObject({
    isClosed: true,
    viewerCanVote: false,
    chosen: null,
    session: null,
  });
  expect([(await listed(bob, false)).includes(poll.id), (await listed(bob, true)).includes(poll.id)]).toEqual([
    false,
    true,
  ]);
  const { session } = await ada.ok(op.ClosePoll, { id: poll.id, optionId: poll.options[0].id });
  expect(await ada.ok(op.GetNight, session)).toMatchObject({
    title: "When?",
    hasGame: false,
    players: { nodes: [{ id: bob.id }] },
  });
});

test("a session's poll is its hosts' to open, updates it, and queues voters behind those who wait", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const session = await openNight(ada, { capacity: 1 });
  expect(await bob.outcome(op.CreatePoll, { input: { title: "?", options: offers(), sessionId: session.id } })).toBe(
    "FORBIDDEN",
  );
  const poll = await openPoll(ada, { sessionId: session.id });
  const closing = { id: poll.id, optionId: poll.options[1].id };
  for (const player of [bob, cy, ada]) await player.ok(op.Vote, poll.options[1]);
  await cy.ok(op.Wait, session);
  await ada.ok(op.Cancel, session);
  expect(await ada.outcome(op.ClosePoll, closing)).toBe("CONFLICT");
  await ada.ok(op.Reinstate, session);
  expect((await ada.ok(op.ClosePoll, closing)).session.id).toBe(session.id);
  expect(await ada.ok(op.GetNight, session)).toMatchObject({ startsAt: poll.options[1].startsAt, hasGame: true });
  expect(await lineOf(ada, session)).toEqual([[ada.id], idsOf([cy, bob])]);
});

test("a private session's poll is hidden as it is, and a vote brings back no one who has left", async () => {
  const [ada, bob] = await hall.players(2);
  const { id } = await openNight(ada, { visibility: "PRIVATE" });
  const poll = await openPoll(ada, { sessionId: id });
  await ada.ok(op.AddPlayer, { id, playerId: bob.id });
  await bob.ok(op.Vote, poll.options[0]);
  expect(await listed(bob)).toContain(poll.id);
  const stream = await connect(bob).listen(op.PollChanged, poll);
  await bob.ok(op.Leave, { id });
  await stream.ended();

  expect(await bob.ok(op.GetPoll, poll)).toBeNull();
  expect(await listed(bob)).not.toContain(poll.id);
  expect((await bob.ok(op.GetNight, { id, ...(await ada.ok(op.InviteCode, { id })) })).polls).toEqual([]);
  expect(await bob.send(op.Vote, poll.options[0])).toEqual(await bob.send(op.Vote, { id: "999" }));
  await ada.ok(op.ClosePoll, { id: poll.id, optionId: poll.options[0].id });
  expect([await lineOf(ada, { id }), await kindsOf(bob)]).toEqual([[[ada.id], []], ["SEATED"]]);
  await ada.ok(op.DeleteSession, { id });
  expect(await ada.ok(op.GetPoll, poll)).toBeNull();
});

test("lists of series, guests, comments and polls take as many statements for many sessions as for one", async () => {
  const [ada, bob] = await hall.players(2);
  const query = `{ sessions(first: 8, filter: { ownerId: ${ada.id} }) { nodes {
    cohosts { id } guests { broughtBy { id } } absentees { id } viewerClashes { id } viewerReply replies(reply: MAYBE) { totalCount }
    comments(first: 3) { nodes { author { id } viewerCanDelete } }
    series { viewerIsRegular regulars(first: 3) { nodes { id } } sessions(first: 3) { nodes { id } } }
    polls { viewerCanManage chosen { id } options { yes viewerAnswer votes { answer } } } } } }`;
  async function countAfterAdding(count) {
    for (let added = 0; added < count; added++) {
      const {
        id,
        dates: [date],
      } = await openSeries(ada, 1, { guestsPerPlayer: 1 });
      await bob.ok(op.JoinSeries, { id });
      for (const operation of [op.AddGuest, op.PostComment]) await bob.ok(operation, date);
      await bob.ok(op.Vote, (await openPoll(ada, { sessionId: date.id })).options[0]);
    }
    return (await hall.statements(() => bob.ok(query))).length;
  }
  const [one, many] = [await countAfterAdding(1), await countAfterAdding(7)];
  // A loader that is asked at two depths may run twice or once, as the answers happen to arrive.
  expect(many).toBeLessThanOrEqual(one + 2);
});

test("a vote for a game does not seat someone who has since said that they cannot come", async () => {
  const [ada, bob] = await hall.players(2);
  const session = await openNight(ada);
  const poll = await openPoll(ada, { sessionId: session.id, options: [{ gameId: "1" }] });
  await bob.ok(op.Vote, poll.options[0]);
  await bob.ok(`mutation { setReply(sessionId: "${session.id}", reply: CANNOT_COME) { id } }`);
  await ada.ok(op.ClosePoll, { id: poll.id, optionId: poll.options[0].id });
  expect(await lineOf(ada, session)).toEqual([[ada.id], []]);
});

test("the poll of a cancelled or ended session is closed, and goes on if the session is reinstated", async () => {
  const [ada, bob] = await hall.players(2);
  const session = await openNight(ada);
  const poll = await openPoll(ada, { sessionId: session.id });
  async function standing() {
    const { isClosed, viewerCanVote } = await bob.ok(op.GetPoll, poll);
    expect([viewerCanVote, (await listed(bob, isClosed)).includes(poll.id)]).toEqual([!isClosed, true]);
    return [isClosed, (await bob.send(op.Vote, poll.options[1])).errors?.[0].message];
  }
  await ada.ok(op.Cancel, session);
  expect(await standing()).toEqual([true, "This session is cancelled."]);
  expect(await ada.outcome(op.ReopenPoll, poll)).toBe("CONFLICT");
  await ada.ok(op.Reinstate, session);
  expect(await standing()).toEqual([false, undefined]);
  hall.advance(2.5 * DAY);
  expect(await standing()).toEqual([true, "This session has ended."]);
});

test("a time that has passed takes no vote", async () => {
  const ada = await hall.player();
  const poll = await openPoll(ada);
  hall.advance(3.5 * DAY);
  expect([await ada.outcome(op.Vote, poll.options[0]), await ada.outcome(op.Vote, poll.options[1])]).toEqual([
    "CONFLICT",
    "OK",
  ]);
  const { options } = await ada.ok(`{ poll(id: ${poll.id}) { options { hasPassed } } }`);
  expect(options).toEqual([{ hasPassed: true }, { hasPassed: false }]);
});

test("reaching closesAt tells the subscribers and the author once, and not for a poll that was closed or put off", async () => {
  const [ada, bob] = await hall.players(2);
  const [poll, closed, putOff, deleted] = await Promise.all(
    ["Due", "Closed", "Put off", "Deleted"].map((title) => openPoll(ada, { title, closesAt: hall.in(HOUR) })),
  );
  await ada.ok(op.ClosePoll, closed);
  await ada.ok(op.ReopenPoll, { id: putOff.id, closesAt: hall.in(2 * HOUR) });
  await ada.ok(op.DeletePoll, deleted);
  const stream = connect(bob).subscribe(`subscription { pollChanged(id: ${poll.id}) { isClosed } }`);
  expect(await stream.value()).toEqual({ isClosed: false });
  for (const title of ["Due", "Put off"]) {
    hall.advance(HOUR);
    await hall.runWorkers();
    expect(await newsOf(ada)).toEqual([
      `POLL_CLOSED The voting in “${title}” has ended, and an option can now be chosen.`,
    ]);
  }
  expect(await stream.value()).toEqual({ isClosed: true });
});

test("leaving takes a yes back, and voting again asks for a seat again", async () => {
  const [ada, bob, cy] = await hall.players(3);
  const session = await openNight(ada);
  const poll = await openPoll(ada, { sessionId: session.id });
  const [option] = poll.options;
  for (const player of [bob, cy]) {
    await player.ok(op.Vote, option);
    await player.ok(op.Join, session);
    await player.ok(op.Leave, session);
  }
  expect((await cy.ok(op.Vote, option)).options[0].yes).toBe(1);
  await ada.ok(op.ClosePoll, { id: poll.id, optionId: option.id });
  expect(await lineOf(ada, session)).toEqual([idsOf([ada, cy]), []]);
});

test("someone who gives up their seat because they cannot come that day is seated on the day that they voted for", async () => {
  const [ada, bob] = await hall.players(2);
  const session = await openNight(ada);
  const poll = await openPoll(ada, { sessionId: session.id });
  await bob.ok(op.Join, session);
  await bob.ok(op.Vote, poll.options[0]);
  await bob.ok(op.SetReply, { id: session.id, reply: "CANNOT_COME", giveUpSeat: true });
  await ada.ok(op.ClosePoll, { id: poll.id, optionId: poll.options[0].id });
  expect(await lineOf(ada, session)).toEqual([idsOf([ada, bob]), []]);
});

test("the closer who voted no hosts the new session without a seat", async () => {
  const [ada, bob] = await hall.players(2);
  const poll = await openPoll(ada);
  const [{ id }] = poll.options;
  await ada.ok(op.Vote, { id, answer: "NO" });
  await bob.ok(op.Vote, { id });
  const { session } = await ada.ok(op.ClosePoll, { id: poll.id, optionId: id, session: { capacity: 1 } });
  expect(await lineOf(ada, session)).toEqual([[bob.id], []]);
});

test("the host sees the no voters who hold a seat or wait, and decides who makes room", async () => {
  const [ada, going, staying, content, waiting, keen] = await hall.players(6);
  const session = await openNight(ada);
  for (const player of [going, staying, content, waiting]) await player.ok(op.Wait, session);
  const poll = await openPoll(ada, { sessionId: session.id });
  const [{ id }] = poll.options;
  for (const player of [ada, going, staying, waiting, await hall.player()])
    await player.ok(op.Vote, { id, answer: "NO" });
  await keen.ok(op.Vote, { id });
  const { options } = await ada.ok(`{ poll(id: ${poll.id}) { options { noVotersInSession { id } } } }`);
  expect(options.map(({ noVotersInSession }) => idsOf(noVotersInSession))).toEqual([
    idsOf([ada, going, staying, waiting]),
    [],
  ]);

  const unseat = (...players) => ({ id: poll.id, optionId: id, unseatIds: idsOf(players) });
  expect(await (await hall.admin()).outcome(op.ClosePollAndUnseat, unseat(ada))).toBe("BAD_USER_INPUT unseatIds");
  await ada.ok(op.ClosePollAndUnseat, unseat(going, waiting, content));
  expect(await lineOf(ada, session)).toEqual([idsOf([ada, staying, content, keen]), []]);
  for (const player of [going, waiting])
    expect((await kindsOf(player)).sort()).toEqual(["LEFT", "POLL_CLOSED", "SESSION_CHANGED"]);
  expect((await newsOf(staying))[0]).toMatch(/You said no to it. If you cannot come, please give up your seat.$/);
  expect((await newsOf(keen))[0]).toMatch(/You have a seat.$/);
});

test.each(["PUBLIC", "PRIVATE"])("“cannot come” lasts until a %s session moves to another day", async (visibility) => {
  const [ada, bob] = await hall.players(2);
  const { id, startsAt } = await openNight(ada, { visibility, startsAt: `${hall.in(9 * DAY).slice(0, 10)}T12:00:00Z` });
  await ada.ok(op.AddPlayer, { id, playerId: bob.id });
  await bob.ok(op.SetReply, { id, reply: "CANNOT_COME", giveUpSeat: true });
  await newsOf(bob);
  async function afterMoveBy(milliseconds) {
    await ada.ok(op.UpdateSession, {
      id,
      input: { startsAt: new Date(Date.parse(startsAt) + milliseconds).toISOString() },
    });
    return [(await bob.ok(op.GetNight, { id })).viewerReply, await kindsOf(bob)];
  }
  expect(await afterMoveBy(HOUR)).toEqual(["CANNOT_COME", []]);
  expect(await afterMoveBy(DAY)).toEqual([null, ["SESSION_CHANGED"]]);
});

test("an option is deleted with its votes, and a closed poll reopened, until an option is chosen", async () => {
  const [ada, bob] = await hall.players(2);
  const closesAt = hall.in(HOUR);
  const poll = await openPoll(ada, { closesAt });
  const [mistyped, option] = poll.options;
  await bob.ok(op.Vote, mistyped);
  await ada.ok(op.ClosePoll, poll);
  expect([await bob.outcome(op.DeletePollOption, mistyped), await bob.outcome(op.ReopenPoll, poll)]).toEqual([
    "FORBIDDEN",
    "FORBIDDEN",
  ]);
  expect(idsOf((await ada.ok(op.DeletePollOption, mistyped)).options)).toEqual([option.id]);
  expect([await bob.outcome(op.Vote, mistyped), await ada.outcome(op.DeletePollOption, option)]).toEqual([
    "NOT_FOUND",
    "CONFLICT",
  ]);

  expect(await ada.outcome(op.ReopenPoll, { id: poll.id, closesAt: hall.in(0) })).toBe("BAD_USER_INPUT closesAt");
  expect(await ada.ok(op.ReopenPoll, poll)).toMatchObject({ isClosed: false, closesAt });
  hall.advance(HOUR);
  expect(await ada.ok(op.ReopenPoll, poll)).toMatchObject({ isClosed: false, closesAt: null });
  await bob.ok(op.Vote, option);
  const { options } = await ada.ok(op.AddPollOption, { id: poll.id, option: { gameId: "2" } });
  await ada.ok(op.ClosePoll, { id: poll.id, optionId: option.id });
  expect([await ada.outcome(op.ReopenPoll, poll), await ada.outcome(op.DeletePollOption, options[1])]).toEqual([
    "CONFLICT",
    "CONFLICT",
  ]);
});
