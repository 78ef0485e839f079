const ownScript = document.querySelector("script[type=module]")?.getAttribute("src") ?? "";

let isOutdated = false;

/** An installed app may stay open for weeks. After an upgrade, the server's page names another script. */
export async function lookForUpgrade(): Promise<void> {
  const response = await fetch("/").catch(() => undefined);
  if (response?.ok) isOutdated = !(await response.text().catch(() => ownScript)).includes(ownScript);
}

/** Call it when nothing that was typed can be lost, as when another page has just opened. */
export function reloadIfOutdated(): void {
  if (isOutdated) location.reload();
}
