import { makeVar } from "@apollo/client";
import { useReactiveVar } from "@apollo/client/react";
import { type ReactElement, useEffect } from "react";

const SHOWN_MILLISECONDS = 6000;
const MAX_SHOWN = 3;

interface Toast {
  id: number;
  text: string;
  tone: "news" | "error";
}

const toastsVar = makeVar<Toast[]>([]);
let lastId = 0;

export function toast(text: string, tone: Toast["tone"] = "news"): void {
  const id = ++lastId;
  toastsVar([...toastsVar().filter((shown) => shown.text !== text), { id, text, tone }].slice(-MAX_SHOWN));
  setTimeout(() => toastsVar(toastsVar().filter((shown) => shown.id !== id)), SHOWN_MILLISECONDS);
}

export function Toasts(): ReactElement {
  // A toast may name what only the last user could see.
  useEffect(() => () => void toastsVar([]), []);
  return (
    <div className="toasts" aria-live="polite">
      {useReactiveVar(toastsVar).map(({ id, text, tone }) => (
        <p key={id} className={tone}>
          {text}
        </p>
      ))}
    </div>
  );
}
