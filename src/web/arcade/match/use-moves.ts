import type { TypedDocumentNode } from "@apollo/client";
import { useRef, useState } from "react";
import { failureOf } from "../../client/failure.ts";
import { useMutate } from "../../client/use-mutate.ts";
import type { MatchDetailsFragment } from "../../generated/operations.ts";

type MoveMutation<Move> = TypedDocumentNode<
  { match: MatchDetailsFragment },
  { matchId: string; turn: number; move: Move }
>;

interface Moves<Move> {
  /**
   * A move made during another's request is queued, unless `maxWaiting` are queued already, in which case it is
   * dropped.
   */
  play: (move: Move, maxWaiting?: number) => void;
  /** This is shown to the player until their next move, for example to say why the last was refused. */
  hint: string | null;
  setHint: (hint: string) => void;
}

export function useMoves<Move>(match: MatchDetailsFragment, mutation: MoveMutation<Move>): Moves<Move> {
  const mutate = useMutate({ refreshes: false });
  const [hint, setHint] = useState<string | null>(null);
  const queue = useRef<Move[]>([]);
  // A key can be pressed between a reply and the render that shows it.
  const repliedTurn = useRef(0);
  const sentTurn = useRef(0);

  /** Returns whether the moves that wait can still be played. */
  async function send(move: Move): Promise<boolean> {
    try {
      sentTurn.current = Math.max(match.turn, repliedTurn.current);
      const { match: reply } = await mutate(mutation, { matchId: match.id, turn: sentTurn.current, move });
      repliedTurn.current = reply.turn;
      setHint(null);
      return reply.status === "RUNNING";
    } catch (error) {
      const { code, message } = failureOf(error);
      setHint(code === "STALE_MOVE" ? "The match had moved on. This is where it stands now." : message);
      return code === "ILLEGAL_MOVE";
    }
  }

  async function drain(): Promise<void> {
    while (queue.current[0] !== undefined && (await send(queue.current[0]))) queue.current.shift();
    queue.current = [];
  }

  function play(move: Move, maxWaiting = 0): void {
    // A live update can show what a move did before its reply comes.
    const unseen = queue.current.length - Number(match.turn > sentTurn.current);
    if (unseen > maxWaiting) return;
    setHint(null);
    if (queue.current.push(move) === 1) void drain();
  }
  return { play, hint, setHint };
}
