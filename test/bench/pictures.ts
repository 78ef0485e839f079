import { setTimeout as sleep } from "node:timers/promises";
import sharp from "sharp";
import { descriptionHtml } from "../../src/web/ui/text-html.ts";
import { judge, median, printTable } from "./report.ts";
import { ask, COMMAND, startServer } from "./servers.ts";

const LONGEST_TEXT = 5000;
/** Each of these, repeated, is hard on some parser of Markdown or of addresses. */
const HARD_TEXTS = [
  "- ",
  "1. ",
  "*a _b ",
  "*",
  "_a_*",
  "a.",
  "a@",
  "a.co ",
  "http://a.b/(",
  "www.a-",
  "[",
  "\\",
  "- a\n  ",
];

/** A smooth picture with some grain, so that it neither compresses to nothing nor passes 15 MiB. */
async function photo(width: number, height: number) {
  const grain = { type: "gaussian", mean: 128, sigma: 40 };
  const small = await sharp({ create: { width: 200, height: 150, channels: 3, background: "#888", noise: grain } })
    .png()
    .toBuffer();
  return sharp(small).resize(width, height, { fit: "fill", kernel: "nearest" });
}

/** These are the largest that are allowed of each kind. */
async function largestFiles() {
  return {
    "JPEG, 50 MP, on its side": await (await photo(8160, 6120)).withMetadata({ orientation: 6 }).jpeg().toBuffer(),
    "PNG, 50 MP, on its side": await (await photo(8160, 6120)).withMetadata({ orientation: 6 }).png().toBuffer(),
    "WebP, 50 MP": await (await photo(8160, 6120)).webp({ effort: 0 }).toBuffer(),
    "Progressive JPEG, 25 MP": await (await photo(6250, 4000)).jpeg({ progressive: true }).toBuffer(),
    "Interlaced PNG, 25 MP": await (await photo(6250, 4000)).png({ progressive: true }).toBuffer(),
    "Lossless WebP, 15 MP": await (await photo(5000, 3000)).webp({ lossless: true, effort: 0 }).toBuffer(),
  };
}

/** Uploads each file to the demo in turn, while another caller asks a small question every 40 ms. */
async function measureRun(files) {
  const server = await startServer([COMMAND, "demo"], {});
  const token = /Token +(\S+)/.exec(server.greeting)[1];
  const { nodeId } = await ask(server.url, token, "{ me { nodeId } }");
  // The demo works off the jobs of its seeding first.
  await sleep(8000);
  const results = {};
  for (const [name, body] of Object.entries(files)) {
    const began = performance.now();
    let seconds;
    let slowest = 0;
    const upload = fetch(`${server.url}/pictures/${nodeId}`, {
      method: "PUT",
      body,
      headers: { authorization: `Bearer ${token}` },
    }).finally(() => (seconds = (performance.now() - began) / 1000));
    while (seconds === undefined) {
      const asked = performance.now();
      await ask(server.url, token, "{ me { id } }");
      slowest = Math.max(slowest, performance.now() - asked);
      await sleep(40);
    }
    if (!(await upload).ok) throw new Error(`${name}: ${await (await upload).text()}`);
    results[name] = { seconds, slowest, peak: server.peak() };
  }
  await server.stop();
  return results;
}

export async function benchPictures({ runs }) {
  const files = await largestFiles();
  const measured = [];
  while (measured.length < runs) measured.push(await measureRun(files));
  const rows = Object.keys(files).map((file) => {
    const [seconds, slowest, peak] = ["seconds", "slowest", "peak"].map((figure) =>
      median(measured.map((run) => run[file][figure])),
    );
    return {
      file,
      seconds: seconds.toFixed(1),
      "another's slowest, ms": Math.round(slowest),
      "peak so far, MB": judge(`memory for ${file}`, peak < 512, String(peak)),
    };
  });
  printTable(`Uploads to the demo, as the median of ${runs} runs`, rows);

  const times = HARD_TEXTS.map((piece) => {
    const text = piece.repeat(LONGEST_TEXT).slice(0, LONGEST_TEXT);
    const each = measured.map(() => {
      const began = performance.now();
      descriptionHtml(text);
      return performance.now() - began;
    });
    return { piece: JSON.stringify(piece), ms: median(each) };
  });
  const [{ piece, ms }] = times.toSorted((one, other) => other.ms - one.ms);
  printTable("The slowest description to render", [{ piece, ms: judge("a description", ms < 100, ms.toFixed(1)) }]);
}
