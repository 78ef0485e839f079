import { createRoot } from "react-dom/client";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/components.css";
import "./styles/shell.css";
import { App } from "./app/app.tsx";
import { noteMissingFile } from "./device/upgrades.ts";
import { allowOneActionPerGesture } from "./ui/single-action.ts";

allowOneActionPerGesture();

const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);

addEventListener("vite:preloadError", () => void noteMissingFile());

if (import.meta.env.PROD && "serviceWorker" in navigator)
  addEventListener("load", () => void navigator.serviceWorker.register("/service-worker.js").catch(() => undefined));
