import { type ReactElement, useLayoutEffect, useRef } from "react";
import { type AdventureFragment, ChooseInAdventure } from "../../generated/operations.ts";
import { Section } from "../../ui/page.tsx";
import type { GameProps } from "../match/game-props.ts";
import { Narration } from "../match/narration.tsx";
import { useMoves } from "../match/use-moves.ts";

const BAG_SLOTS = [0, 1, 2, 3];

export function Adventure({ match, isPlaying, view }: GameProps & { view: AdventureFragment }): ReactElement {
  const { play, hint } = useMoves(match, ChooseInAdventure);
  const choices = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // The button that had the focus may have gone with the last turn's choices.
    if (isPlaying && document.activeElement === document.body) choices.current?.focus({ preventScroll: true });
  }, [isPlaying, match.turn]);

  return (
    <div className="stage">
      <Section title={view.place} isCard>
        <p className="prose story">{view.description}</p>
        <Narration message={view.message} hint={hint} />
        <div className="choices" data-turn={match.turn} role="group" aria-label="Choices" tabIndex={-1} ref={choices}>
          {view.choices.map(({ key, label }) => (
            <button
              key={key + label}
              className="button"
              data-choice={key}
              disabled={!isPlaying}
              onClick={() => play(key)}
            >
              {label}
            </button>
          ))}
        </div>
      </Section>
      <Section title="Bag" lead={`Carried by ${view.characterName}`} isCard>
        <ul className="bag">
          {BAG_SLOTS.map((slot) => (
            <li key={slot} className={view.bag[slot] ? "filled" : undefined}>
              {view.bag[slot] ?? "Empty"}
            </li>
          ))}
        </ul>
      </Section>
    </div>
  );
}
