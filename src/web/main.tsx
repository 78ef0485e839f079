import { createRoot } from "react-dom/client";
import { App } from "./app/app.tsx";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/components.css";
import { allowOneActionPerGesture } from "./ui/single-action.ts";

allowOneActionPerGesture();

const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);

// After an upgrade, the lazily loaded files have new names, so reload the page.
addEventListener("vite:preloadError", () => navigator.onLine && location.reload());
