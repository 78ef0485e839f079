import type { ReactElement } from "react";

export function DateTile({ instant, isOff = false }: { instant: string; isOff?: boolean }): ReactElement {
  const date = new Date(instant);
  const isThisYear = date.getFullYear() === new Date().getFullYear();
  return (
    <time className={isOff ? "date-tile off" : "date-tile"} dateTime={instant}>
      {date.toLocaleDateString(undefined, { month: "short" })}
      <b>{date.getDate()}</b>
      {!isThisYear && <small>{date.getFullYear()}</small>}
    </time>
  );
}
