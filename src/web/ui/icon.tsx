import type { ReactElement } from "react";

const PATHS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  house: "M4 11l8-7 8 7v9h-5v-6H9v6H4z",
  die: "M4 4h16v16H4zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
  bars: "M4 4v16M4 7h10M4 12h16M4 17h7",
  cup: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4a4 4 0 0 0 3 5M17 6h3a4 4 0 0 1-3 5M12 14v6M8 20h8",
  pawn: "M10 10.5a3.5 3.5 0 1 1 4 0l4 9.5H6z",
  flag: "M6 21V4h13l-3 4.5 3 4.5H6",
  joystick: "M4 16h16v4H4zM12 16V9M12 9a2.5 2.5 0 1 1 .1 0",
  letter: "M3 6h18v13H3zM3 7l9 7 9-7",
  bell: "M4 17l2-3v-4a6 6 0 0 1 12 0v4l2 3zM10 20.5h4",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  key: "M11 12a4 4 0 1 1 0-.1h10M17 12v4M21 12v3",
  door: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  moon: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
  cross: "M6 6l12 12M18 6L6 18",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactElement {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
