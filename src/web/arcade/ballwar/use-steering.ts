import { useApolloClient } from "@apollo/client/react";
import { type DOMAttributes, type PointerEvent, useEffect, useEffectEvent, useRef } from "react";
import { failureOf } from "../../client/failure.ts";
import { Steer } from "../../generated/operations.ts";
import { toast } from "../../ui/toast.tsx";
import { type Direction, directionOf, keyOf, type KeySet, useGameKeys, useWindowEvent } from "../game-keys.ts";

const FULL_THRUST_PIXELS = 36;
/** A drag's thrust is rounded to fifths, so that a trembling finger sends nothing. */
const THRUST_STEPS = 5;

interface Vector {
  x: number;
  y: number;
}

const STILL: Vector = { x: 0, y: 0 };

function thrustOfDrag(x: number, y: number): Vector {
  const length = Math.max(FULL_THRUST_PIXELS, Math.hypot(x, y));
  const round = (part: number): number => Math.round((part / length) * THRUST_STEPS) / THRUST_STEPS;
  return { x: round(x), y: round(y) };
}

function thrustOfKeys(held: Direction[]): Vector {
  const push = (direction: Direction): number => Number(held.includes(direction));
  return { x: push("RIGHT") - push("LEFT"), y: push("DOWN") - push("UP") };
}

function useThrust(matchId: string): (thrust: Vector) => void {
  const client = useApolloClient();
  const sent = useRef<Vector | null>(STILL);
  return (thrust) => {
    if (thrust.x === sent.current?.x && thrust.y === sent.current.y) return;
    sent.current = thrust;
    client
      .mutate({
        mutation: Steer,
        variables: { matchId, ...thrust },
        fetchPolicy: "no-cache",
        context: { overSocket: true },
      })
      .catch((error: unknown) => {
        const { code, message } = failureOf(error);
        // CONFLICT means that the round has just ended.
        if (code === "CONFLICT") return;
        sent.current = null;
        toast(message, "error");
      });
  };
}

/** Steers with the keyboard, and returns the handlers for an element on which dragging steers too. */
export function useSteering(matchId: string, keySets: KeySet[], isActive: boolean): DOMAttributes<HTMLElement> {
  const steer = useThrust(matchId);
  // Held keys are tracked by physical key, since Shift can change a key's character while it is down.
  const held = useRef(new Map<string, Direction>());
  const dragStart = useRef<Vector | null>(null);

  const followKeys = (): void => steer(thrustOfKeys([...held.current.values()]));
  function stop(): void {
    held.current.clear();
    dragStart.current = null;
    steer(STILL);
  }

  useGameKeys((event) => {
    const direction = directionOf(keyOf(event), keySets);
    if (!direction) return;
    event.preventDefault();
    held.current.set(event.code, direction);
    followKeys();
  }, isActive);
  useWindowEvent("keyup", ({ code }) => void (held.current.delete(code) && followKeys()));
  useWindowEvent("blur", stop);
  useWindowEvent("pagehide", stop);
  const onLeave = useEffectEvent(stop);
  useEffect(() => () => onLeave(), []);

  if (!isActive) return {};
  return {
    onPointerDown({ currentTarget, pointerId, clientX, clientY }: PointerEvent<HTMLElement>): void {
      currentTarget.setPointerCapture(pointerId);
      dragStart.current = { x: clientX, y: clientY };
    },
    onPointerMove({ clientX, clientY }: PointerEvent): void {
      if (dragStart.current) steer(thrustOfDrag(clientX - dragStart.current.x, clientY - dragStart.current.y));
    },
    onLostPointerCapture(): void {
      dragStart.current = null;
      followKeys();
    },
  };
}
