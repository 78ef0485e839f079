import { judge, median, printTable } from "./report.ts";
import { community } from "./seed.ts";
import { startGuildhall } from "./servers.ts";
import { runMix } from "./workloads.ts";

const MINUTES = 5;

export async function benchMemory({ scale }) {
  const server = await startGuildhall({ DATABASE_URL: await community(scale) });
  const minutes = [];
  while (minutes.length < MINUTES) {
    const samples = [];
    const timer = setInterval(() => samples.push(server.megabytes()), 2000);
    await runMix(server.url, "guildhall", scale, 60);
    clearInterval(timer);
    minutes.push(samples);
  }
  await server.stop();
  const peak = Math.max(...minutes.flat());
  // The first minute fills the caches.
  const growth = median(minutes.at(-1)) / median(minutes[1]);
  printTable("Memory under all five kinds of work, on 32 connections; it must stay level", [
    {
      "by the minute": minutes.map(median).join(", "),
      peak: `${peak} MB`,
      "last against second": judge("level memory", growth < 1.1, `${growth.toFixed(2)} ×`),
    },
  ]);
}
