// Opens sockets. The page runs this file by itself, ahead of the rest, so that on a slow link the
// handshake for an invitation or for solo play overlaps the download.

const open = () => new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));

let early = /^#([^/]|\/solo|\/hand)/.test(location.hash) ? open() : null;

/** A socket that is connecting, or open already. */
export function takeSocket() {
  const socket = early && early.readyState <= WebSocket.OPEN ? early : open();
  early = null;
  return socket;
}
