import { IncomingMessage } from "node:http";

/**
 * Java's client and `curl --http2` offer an upgrade to h2c with every request. Node would pass those to the WebSocket
 * server, which refuses them. This class makes Node treat them as plain requests.
 */
export class WebSocketOnlyUpgradeMessage extends IncomingMessage {
  declare private offersUpgrade: boolean;

  get upgrade(): boolean {
    return this.offersUpgrade && this.headers.upgrade?.toLowerCase() === "websocket";
  }

  set upgrade(value: boolean) {
    this.offersUpgrade = value;
  }
}
