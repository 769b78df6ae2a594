// Opens sockets.

declare global {
  /** One that `boot.ts` has opened ahead of the page. */
  var earlySocket: WebSocket | undefined;
}

/** A socket that is connecting, or open already. */
export function takeSocket() {
  const early = globalThis.earlySocket;
  globalThis.earlySocket = undefined;
  if (early && early.readyState <= WebSocket.OPEN) return early;
  return new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
}
