import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { Client } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { account } from "../support/hall.ts";
import { launch, serve } from "../support/process.ts";

const linesOf = (text: string) => text.split("\n").filter((line) => line && !line.startsWith("#"));

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "guildhall-deploy-"));
  chmodSync(folder, 0o755);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Copies the tracked files that the ignore file lets through. */
function copyContext(target: string) {
  const allowed = linesOf(readFileSync("deploy/Dockerfile.dockerignore", "utf8"))
    .filter((line) => line.startsWith("!"))
    .map((line) => line.slice(1));
  for (const file of linesOf(String(execFileSync("git", ["ls-files", ...allowed])))) cpSync(file, join(target, file));
}

/** Does what an engine would, with a folder as the root. Only root can change the user, so others stay themselves. */
function buildImage(root: string) {
  const isRoot = process.getuid() === 0;
  const text = readFileSync("deploy/Dockerfile", "utf8")
    .replaceAll(/(?<=[ =])\/(?=build|app|data|usr)/g, `${root}/`)
    .replaceAll("1000", (id) => (isRoot ? id : String(process.getuid())));
  mkdirSync(join(root, "usr/local/bin"), { recursive: true });
  const image = { cwd: root, env: {}, asUser: [], command: [], healthCheck: [] };
  const steps = {
    FROM: () => undefined,
    EXPOSE: () => undefined,
    VOLUME: (path) => (image.volume = path),
    WORKDIR: (path) => mkdirSync((image.cwd = path), { recursive: true }),
    // The last stage has nothing of the first but what it copies.
    COPY: (what) => (what === ". ." ? copyContext(image.cwd) : rmSync(join(root, "build"), { recursive: true })),
    RUN: (script) => execFileSync("sh", ["-c", script], { cwd: image.cwd, stdio: "pipe" }),
    ENV: (pairs) => (image.env = Object.fromEntries(pairs.split(" ").map((pair) => pair.split("=")))),
    USER(ids) {
      const [user, group] = ids.split(":");
      if (isRoot) image.asUser = ["setpriv", `--reuid=${user}`, `--regid=${group}`, "--clear-groups"];
    },
    HEALTHCHECK: (options) => (image.healthCheck = JSON.parse(options.split(" CMD ")[1])),
    CMD: (words) => (image.command = JSON.parse(words)),
  };
  for (const line of linesOf(text)) steps[line.split(" ")[0]](line.slice(line.indexOf(" ") + 1));
  return image;
}

test(
  "the image's steps give a server that is healthy, stops cleanly and keeps its data",
  { timeout: 900_000 },
  async () => {
    const root = scratchFolder();
    const { cwd, env, asUser, command, healthCheck, volume } = buildImage(root);
    const settings = { ...env, HOST: "127.0.0.1", PORT: "0", PATH: `${root}/usr/local/bin:${process.env.PATH}` };
    const healthOf = ({ url }) => launch([...asUser, ...healthCheck], { PORT: new URL(url).port }, cwd).exit;

    const first = await serve(settings, [...asUser, ...command], cwd);
    expect(await healthOf(first)).toBe(0);
    const { token } = await new Client(first).ok(op.SignUp, account());
    const body = readFileSync("src/cli/demo/islands.webp");
    expect((await new Client(first, token).fetch("/pictures/club", { method: "PUT", body })).status).toBe(200);
    expect((await fetch(first.url)).status).toBe(200);
    first.child.kill("SIGTERM");
    expect(await first.exit).toBe(0);
    expect(await healthOf(first)).toBe(1);
    expect(existsSync(join(volume, "database"))).toBe(true);

    const second = await serve(settings, [...asUser, ...command], cwd);
    expect(await new Client(second, token).outcome(op.StartMaze)).toBe("OK");
    second.child.kill("SIGTERM");
    await second.exit;
  },
);

test("Compose accepts its file, and asks for the domain", () => {
  const folder = scratchFolder();
  cpSync("deploy", folder, { recursive: true });
  const configWith = (settings) => {
    writeFileSync(join(folder, ".env"), settings);
    return spawnSync("docker-compose", ["config"], { cwd: folder, encoding: "utf8" });
  };
  expect(configWith("")).toMatchObject({ status: 1, stderr: expect.stringContaining("domain in .env") });
  const { services } = parse(configWith("DOMAIN=club.example.org\nGUILDHALL_PUSH=off").stdout);
  expect(services.guildhall.environment).toMatchObject({
    GUILDHALL_PUBLIC_URL: "https://club.example.org",
    GUILDHALL_PUSH: "off",
  });
  expect(services.guildhall.ports).toBeUndefined();
});

test("systemd accepts the unit", () => {
  const verdict = spawnSync("systemd-analyze", ["verify", "deploy/guildhall.service"], { encoding: "utf8" });
  expect(verdict).toMatchObject({ status: 0, stderr: "" });
});
