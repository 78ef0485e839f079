// The member whose wait is measured. It runs in a thread of its own, so that the hostile client cannot delay it, and
// asks on a fixed beat, so that a stall counts for as long as it lasts.
import { setTimeout as sleep } from "node:timers/promises";
import { performance } from "node:perf_hooks";
import { parentPort, workerData } from "node:worker_threads";

const { url, token } = workerData;

async function ask() {
  const started = performance.now();
  try {
    const response = await globalThis.fetch(`${url}/graphql`, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${token}` },
      body: '{"query":"{ me { id } }"}',
      signal: globalThis.AbortSignal.timeout(30_000),
    });
    return (await response.json()).data?.me ? performance.now() - started : Infinity;
  } catch {
    return Infinity;
  }
}

for (let request = 0; request < 20; request++) await ask();
parentPort.postMessage("ready");
const waits = [];
let isOn = true;
parentPort.once("message", () => (isOn = false));
for (; isOn; await sleep(40)) waits.push(ask());
parentPort.postMessage(await Promise.all(waits));
