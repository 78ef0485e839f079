import type { KeyboardEvent, ReactElement } from "react";
import type { MazeMove } from "../../generated/operations.ts";
import { ARROWS, directionOf, DIRECTIONS, keyLabel, keyOf, useGameKeys, WASD } from "../game-keys.ts";

/** This is more than anyone presses while one move is on its way. */
const MAX_WAITING_PRESSES = 50;
const KEYS_HINT = "Move with W, A, S, D or the arrows. U climbs, P appeases and Space waits.";

const DEEDS: { move: MazeMove; key: string; label: string }[] = [
  { move: "CLIMB", key: "u", label: "Climb" },
  { move: "APPEASE", key: "p", label: "Appease" },
  { move: "WAIT", key: " ", label: "Wait" },
];

interface Props {
  play: (move: MazeMove, maxWaiting: number) => void;
  setHint: (hint: string) => void;
}

export function MazeControls({ play, setHint }: Props): ReactElement {
  useGameKeys((event) => {
    const key = keyOf(event);
    const move = directionOf(key, [WASD, ARROWS]) ?? DEEDS.find((deed) => deed.key === key)?.move;
    if (!move) return setHint(KEYS_HINT);
    event.preventDefault();
    // Repeats of a held key are not queued, so that movement stops when the key is released.
    play(move, event.repeat ? 0 : MAX_WAITING_PRESSES);
  });
  // Firefox presses a focused button when Space comes up, whatever became of its going down.
  const keepSpace = (event: KeyboardEvent): void => void (event.key === " " && event.preventDefault());
  return (
    <div className="maze-controls" onKeyUp={keepSpace} data-repeats>
      <div className="pad">
        {DIRECTIONS.map((direction) => (
          <button
            key={direction}
            className="button"
            data-key={keyLabel(WASD[direction])}
            style={{ gridArea: direction }}
            aria-label={`Step ${direction.toLowerCase()}`}
            onClick={() => play(direction, MAX_WAITING_PRESSES)}
          >
            {keyLabel(ARROWS[direction])}
          </button>
        ))}
      </div>
      <div className="deeds">
        {DEEDS.map(({ move, key, label }) => (
          <button
            key={move}
            className="button"
            aria-label={label}
            data-key={keyLabel(key)}
            onClick={() => play(move, MAX_WAITING_PRESSES)}
          >
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
