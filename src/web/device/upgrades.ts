const ownScript = document.querySelector("script[type=module]")?.getAttribute("src") ?? "";

let isOutdated = false;
let lacksFile = false;

/** An installed app may stay open for weeks. After an upgrade, the server's page names another script. */
export async function lookForUpgrade(): Promise<void> {
  const response = await fetch("/").catch(() => undefined);
  if (response?.ok) isOutdated = !(await response.text().catch(() => ownScript)).includes(ownScript);
}

/** A file that fails to load has a new name after an upgrade. If not, a browser still never asks for it again. */
export async function noteMissingFile(): Promise<void> {
  lacksFile = true;
  await lookForUpgrade();
  if (isOutdated) location.reload();
}

/** Call it when nothing that was typed can be lost, as when another page has just opened. */
export function reloadIfStale(): void {
  if (isOutdated || (lacksFile && navigator.onLine)) location.reload();
}
