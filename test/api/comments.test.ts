import { expect, test } from "vitest";
import { nodeIdOf } from "../../src/common/id.ts";
import { kindsOf, openNight } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { useHall } from "../support/hall.ts";
import { connect } from "../support/socket.ts";

const hall = useHall();

test("a comment arrives live, and notifies those taking part but not its author", async () => {
  const [ada, bob, maybe, absent] = await hall.players(4);
  const { id } = await openNight(ada);
  await bob.ok(op.Join, { id });
  await maybe.ok(op.SetReply, { id, reply: "MAYBE" });
  await absent.ok(op.SetReply, { id, reply: "CANNOT_COME" });
  const stream = connect(absent).subscribe(
    `subscription { sessionChanged(id: ${id}) { comments { nodes { text } } } }`,
  );
  const texts = async () => (await stream.value()).comments.nodes.map(({ text }) => text);
  expect(await texts()).toEqual([]);
  const comment = await bob.ok(op.PostComment, { id, text: " <b>Snacks?</b>\r\nYes " });
  expect(await texts()).toEqual(["<b>Snacks?</b>\nYes"]);
  expect(await bob.ok(op.EditComment, { id: comment.id })).toMatchObject({ editedAt: hall.in(0) });
  expect(await texts()).toEqual(["Edited"]);
  await bob.ok(op.DeleteComment, comment);
  expect(await texts()).toEqual([]);
  expect(await Promise.all([ada, bob, maybe, absent].map(kindsOf))).toEqual([["COMMENT"], [], ["COMMENT"], []]);
});

test("only its author edits a comment, and its author, a host or an admin deletes it", async () => {
  const [ada, bob, cohost, other] = await hall.players(4);
  const { id } = await openNight(ada);
  await ada.ok(op.SetCohost, { id, playerId: cohost.id });
  for (const player of [bob, ada, cohost, await hall.admin()]) {
    const comment = await bob.ok(op.PostComment, { id });
    expect(await other.outcome(op.DeleteComment, comment)).toBe("FORBIDDEN");
    expect(await player.outcome(op.EditComment, comment)).toBe(player === bob ? "OK" : "FORBIDDEN");
    for (const [viewer, viewerCanDelete] of [
      [player, true],
      [other, false],
    ])
      expect((await viewer.ok(op.GetNight, { id })).comments.nodes).toMatchObject([{ viewerCanDelete }]);
    await player.ok(op.DeleteComment, comment);
  }
  for (const text of [" ", "x".repeat(2001), "\0"])
    expect(await bob.outcome(op.PostComment, { id, text })).toBe("BAD_USER_INPUT text");
});

test("a private session's comments are hidden from outsiders, also from one who has its code", async () => {
  const [ada, bob] = await hall.players(2);
  const { id } = await openNight(ada, { visibility: "PRIVATE" });
  const comment = await ada.ok(op.PostComment, { id });
  const invite = { id, ...(await ada.ok(op.InviteCode, { id })) };
  expect(await bob.ok(op.GetNight, invite)).toMatchObject({ comments: { nodes: [] }, viewerCanComment: false });
  expect(await bob.ok(`{ node(nodeId: "${nodeIdOf("Comment", comment.id)}") { nodeId } }`)).toBeNull();
  expect(await bob.outcome(op.PostComment, { id })).toBe("NOT_FOUND");
  for (const operation of [op.EditComment, op.DeleteComment])
    expect(await bob.send(operation, comment)).toEqual(await bob.send(operation, { id: "999" }));
  await bob.ok(op.Join, invite);
  expect((await bob.ok(op.GetNight, { id })).comments.nodes).toHaveLength(1);
});
