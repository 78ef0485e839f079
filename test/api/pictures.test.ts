import { crc32 } from "node:zlib";
import sharp from "sharp";
import { expect, test } from "vitest";
import { openNight, openSeries } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, useHall } from "../support/hall.ts";
import { blankPicture } from "../support/pictures.ts";
import { addGame } from "../support/plays.ts";

const hall = useHall({ GUILDHALL_PUBLIC_SCHEDULE: "on" });
const PNG = await blankPicture().png().toBuffer();
const REMOVE = "mutation ($nodeId: ID!) { removePicture(nodeId: $nodeId) }";

const read = (viewer, field, { id }, selection) => viewer.ok(`{ ${field}(id: "${id}") { ${selection} } }`);
const nodeIdOf = async (viewer, field, thing) => (await read(viewer, field, thing, "nodeId")).nodeId;
const urlOf = async (viewer, field, thing) => (await read(viewer, field, thing, "picture { url }"))?.picture?.url;
const statusOf = async (url) => (await fetch(url)).status;

async function put(client, nodeId, body = PNG) {
  const { errors, ...picture } = await (await client.fetch(`/pictures/${nodeId}`, { method: "PUT", body })).json();
  return errors ? `${errors[0].extensions.code} ${errors[0].message}` : picture;
}

async function setPicture(owner, field, thing, body?) {
  return (await put(owner, await nodeIdOf(owner, field, thing), body)).url;
}

/** Gives a small PNG another size in its header. */
function claiming(width, height) {
  const png = Buffer.from(PNG);
  png.writeUInt32BE(width, 16);
  png.writeUInt32BE(height, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

test("a photo is turned upright, loses its metadata, and comes in three sizes that are cached for good", async () => {
  const ada = await hall.player();
  const leftHalf = { input: await blankPicture(1500, 2000, "#00f").png().toBuffer(), left: 0, top: 0 };
  const photo = await blankPicture(3000, 2000, "#f00")
    .composite([leftHalf])
    .withExif({ IFD0: { Make: "SecretCam" }, IFD3: { GPSLatitudeRef: "N", GPSLatitude: "51/1 30/1 0/1" } })
    .withMetadata({ orientation: 6 })
    .jpeg()
    .toBuffer();
  await setPicture(ada, "player", ada, photo);
  const { picture } = await read(
    ada,
    "player",
    ada,
    "picture { width height s: url(size: SMALL) m: url l: url(size: LARGE) }",
  );
  expect(picture).toMatchObject({ width: 1067, height: 1600 });
  for (const [size, height] of [
    ["s", 192],
    ["m", 640],
    ["l", 1600],
  ]) {
    const response = await fetch(picture[size]);
    expect(response.headers.get("cache-control")).toBe("private, max-age=31536000, immutable");
    const file = Buffer.from(await response.arrayBuffer());
    const { exif, xmp, icc, ...metadata } = await sharp(file).metadata();
    expect([exif, xmp, icc, metadata.format, metadata.height]).toEqual([
      undefined,
      undefined,
      undefined,
      "webp",
      height,
    ]);
    // A quarter turn to the right puts the blue half on top.
    const [red, , blue] = await sharp(file).raw().toBuffer();
    expect([red < 20, blue > 235]).toEqual([true, true]);
  }
});

test.for([
  ["a WebP", () => blankPicture().webp()],
  ["a progressive JPEG", () => blankPicture().jpeg({ progressive: true })],
  ["a CMYK JPEG", () => blankPicture().toColourspace("cmyk").jpeg()],
  ["a grey PNG of 16 bits", () => blankPicture().toColourspace("grey16").png()],
  ["a PNG with a palette and transparency", () => blankPicture().ensureAlpha(0.5).png({ palette: true })],
])("%s is read, and not enlarged", async ([, make]) => {
  const ada = await hall.player();
  expect(await put(ada, await nodeIdOf(ada, "player", ada), await make().toBuffer())).toMatchObject({
    width: 300,
    height: 200,
  });
});

test.for([
  ["an SVG", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', /^BAD_USER_INPUT This is an SVG/],
  ["a HEIC", "\0\0\0\x18ftypheic\0\0\0\0mif1heic", /^BAD_USER_INPUT This is a HEIC/],
  ["an empty file", "", /^BAD_USER_INPUT This is not a picture/],
  ["a file that is cut short", PNG.subarray(0, 200), /^BAD_USER_INPUT The picture is damaged/],
  ["a pixel bomb", claiming(16_000, 16_000), /^TOO_COMPLEX The picture has more than 50 megapixels/],
])("%s is refused, and the old picture stays", async ([, file, refusal]) => {
  const ada = await hall.player();
  const url = await setPicture(ada, "player", ada);
  expect(await put(ada, await nodeIdOf(ada, "player", ada), file)).toMatch(refusal);
  expect(await urlOf(ada, "player", ada)).toBe(url);
});

test("only those who may edit a thing change its picture, and a private session is not found", async () => {
  const [ada, bob] = await hall.players(2);
  for (const [field, thing, code] of [
    ["player", ada, "FORBIDDEN"],
    ["game", { id: await addGame(ada) }, "FORBIDDEN"],
    ["session", await openNight(ada), "FORBIDDEN"],
    ["series", await openSeries(ada, 2), "FORBIDDEN"],
    ["session", await openNight(ada, { visibility: "PRIVATE" }), "NOT_FOUND"],
  ]) {
    const nodeId = await nodeIdOf(ada, field, thing);
    const { url } = await put(ada, nodeId);
    expect(await put(bob, nodeId)).toMatch(code);
    expect(await put(hall.guest, nodeId)).toMatch("UNAUTHENTICATED");
    expect(await bob.outcome(REMOVE, { nodeId })).toBe(code);
    expect(await urlOf(bob, field, thing)).toBe(code === "NOT_FOUND" ? undefined : url);
    expect([await ada.ok(REMOVE, { nodeId }), await ada.ok(REMOVE, { nodeId }), await statusOf(url)]).toEqual([
      true,
      false,
      404,
    ]);
  }
});

test("a session shows its own picture, or else its series', or else its game's, also in a link's preview", async () => {
  const ada = await hall.player();
  const gameId = await addGame(ada);
  const series = await openSeries(ada, 2, { gameId });
  const [date] = series.dates;
  const preview = async () => (await hall.guest.fetch(`/sessions/${date.id}`)).text();
  expect(await preview()).not.toContain("og:image");
  for (const [field, thing] of [
    ["game", { id: gameId }],
    ["series", series],
    ["session", date],
  ]) {
    const url = await setPicture(ada, field, thing);
    expect(await urlOf(ada, "session", date)).toBe(url);
    expect(await preview()).toContain(`<meta property="og:image" content="${url.replace("medium", "large")}" />`);
  }
  await ada.ok(op.UpdateSession, { id: date.id, input: { visibility: "PRIVATE" } });
  expect(await preview()).not.toContain("og:image");
});

test("an address ends when its picture is replaced or its owner goes, and a game's cover outlasts its uploader", async () => {
  const ada = await hall.player();
  const session = await openNight(ada);
  const replaced = await setPicture(ada, "player", ada);
  const portrait = await setPicture(ada, "player", ada);
  const ofSession = await setPicture(ada, "session", session);
  const cover = await setPicture(ada, "game", { id: await addGame(ada) });
  const statuses = () => Promise.all([replaced, portrait, ofSession, cover].map(statusOf));
  await ada.ok(op.DeleteSession, session);
  expect(await statuses()).toEqual([404, 200, 404, 200]);
  expect(await ada.ok("{ myData }")).toContain(new URL(portrait.replace("medium", "large")).pathname);
  await ada.ok(op.DeleteAccount, { password: PASSWORD });
  expect(await statuses()).toEqual([404, 404, 404, 200]);
});

test("a merge gives the cover to a kept game that has none", async () => {
  const admin = await hall.admin();
  const [kept, first, second] = [await addGame(admin), await addGame(admin), await addGame(admin)];
  const urls = [await setPicture(admin, "game", { id: first }), await setPicture(admin, "game", { id: second })];
  for (const dropId of [first, second]) await admin.ok(op.MergeGames, { keepId: kept, dropId });
  expect([await urlOf(admin, "game", { id: kept }), await statusOf(urls[1])]).toEqual([urls[0], 404]);
});

test("uploads at the same moment leave one picture", async () => {
  const [ada, admin] = [await hall.player(), await hall.admin()];
  const session = await openNight(ada);
  const urls = await Promise.all([ada, admin, ada].map((host) => setPicture(host, "session", session)));
  expect((await Promise.all(urls.map(statusOf))).sort()).toEqual([200, 404, 404]);
});

test("a bio is stored as it was typed, within its limit", async () => {
  const ada = await hall.player();
  const bio = "<b>Hi</b>\n*there* https://example.org";
  await ada.ok(op.UpdateProfile, { input: { bio } });
  expect(await read(await hall.player(), "player", ada, "bio")).toEqual({ bio });
  expect(await ada.outcome(op.UpdateProfile, { input: { bio: "x".repeat(501) } })).toBe("BAD_USER_INPUT bio");
});
