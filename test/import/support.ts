import { readFileSync } from "node:fs";
import { resolve } from "node:path";

export const samplePath = (name: string) => resolve("test/fixtures/import", name);
export const sample = (name: string) => readFileSync(samplePath(name), "utf8");

/** The reply's JSON, with its status. */
export async function upload(client, body, query = "", headers = {}) {
  const response = await client.fetch(`/import?${query}`, { method: "POST", body, headers });
  return { status: response.status, ...(await response.json()) };
}
