import { Moon } from "lucide-react";
import { type ReactElement, useLayoutEffect, useState, useSyncExternalStore } from "react";

const KEY = "guildhall.theme";
const system = matchMedia("(prefers-color-scheme: dark)");

function watchSystem(onChange: () => void): () => void {
  system.addEventListener("change", onChange);
  return () => system.removeEventListener("change", onChange);
}

/** The theme follows the system's until the user first switches it. */
export function ThemeSwitch(): ReactElement {
  const [choice, setChoice] = useState(localStorage.getItem(KEY));
  const systemTheme = useSyncExternalStore(watchSystem, () => (system.matches ? "dark" : "light"));
  const theme = choice ?? systemTheme;
  useLayoutEffect(() => void (document.documentElement.dataset.theme = theme), [theme]);

  function flip(): void {
    const next = theme === "dark" ? "light" : "dark";
    localStorage.setItem(KEY, next);
    setChoice(next);
  }

  return (
    <button role="switch" aria-checked={theme === "dark"} onClick={flip}>
      <Moon />
      Dark theme
      <span className="toggle" />
    </button>
  );
}
