import { createECDH, createPublicKey, randomBytes, verify } from "node:crypto";
import { buffer } from "node:stream/consumers";
import ece from "http_ece";
import { serveOnLoopback } from "./loopback.ts";

export const SUBSCRIBE = "mutation ($input: PushSubscriptionInput!) { addPushSubscription(input: $input) }";

/** Returns the claims of a VAPID header (RFC 8292), or null unless the key that it names has signed them. */
function readVapid(authorization: string) {
  const [, head, claims, signature, key] = /^vapid t=([^.]+)\.([^.]+)\.([^,]+), ?k=(.+)$/.exec(authorization);
  const [x, y] = [1, 33].map((at) => Buffer.from(key, "base64url").toString("base64url", at, at + 32));
  const signer = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  const signed = Buffer.from(`${head}.${claims}`);
  const isSigned = verify(
    "sha256",
    signed,
    { key: signer, dsaEncoding: "ieee-p1363" },
    Buffer.from(signature, "base64url"),
  );
  return isSigned ? { ...JSON.parse(String(Buffer.from(claims, "base64url"))), key } : null;
}

/** Stands in for a push service and its browsers: it checks each signature, and decrypts each message (RFC 8291). */
export async function startPushService() {
  const devices = new Map();
  const received = [];
  /** These answer the next requests, in place of 201. */
  const answers: [status: number, headers?: object][] = [];
  const url = await serveOnLoopback(async (request, response) => {
    const body = await buffer(request);
    const { privateKey, authSecret } = devices.get(request.url);
    const message = JSON.parse(String(ece.decrypt(body, { version: "aes128gcm", privateKey, authSecret })));
    const { authorization, ttl } = request.headers;
    received.push({
      endpoint: url + request.url,
      message,
      bytes: body.length,
      ttl: Number(ttl),
      vapid: readVapid(authorization),
    });
    response.writeHead(...(answers.shift() ?? [201])).end();
  });
  function newDevice() {
    const [path, privateKey, authSecret] = [`/device/${devices.size}`, createECDH("prime256v1"), randomBytes(16)];
    const p256dh = privateKey.generateKeys("base64url");
    devices.set(path, { privateKey, authSecret });
    return { endpoint: url + path, p256dh, auth: authSecret.toString("base64url") };
  }
  return {
    url,
    answers,
    newDevice,
    settings: { GUILDHALL_PUSH_ORIGINS: url },
    async subscribe(player, input = newDevice()) {
      await player.ok(SUBSCRIBE, { input });
      return input;
    },
    /** Sends what is due, and returns what has arrived since the last call. */
    async take(hall) {
      await hall.runWorkers();
      return received.splice(0);
    },
  };
}
