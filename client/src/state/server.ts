// What the server says of itself. Like the language, it is there for any part of the page to read.

import { signal } from "@preact/signals";
import { quoteLimits } from "../lang/refusals.ts";
import { getJson } from "../net/http.ts";
import type { ServerInfo } from "../net/protocol.ts";
import { ownerSecret, tabStorage } from "./storage.ts";

const [FIRST_RETRY_MS, LAST_RETRY_MS] = [500, 8000];

/** Null until `api/info` has answered. Play does not need it, but the forms wait for it. */
export const server = signal<ServerInfo | null>(null);

/** The secret with which the server was last asked about itself. */
let askedWith: string | null = null;

/** Asks the server about itself, and again if the owner's secret has changed since. */
export function learnOfServer() {
  if (askedWith === ownerSecret()) return;
  askedWith = ownerSecret();
  ask(askedWith);
}

async function ask(secret: string, retryMs = FIRST_RETRY_MS) {
  const info = await getJson<ServerInfo>("api/info").catch(() => null);
  if (secret !== askedWith) return;
  if (!info) return void setTimeout(ask, retryMs, secret, Math.min(LAST_RETRY_MS, retryMs * 2));
  quoteLimits(info.limits);
  server.value = info;
}

/** For a screen that is drawn only once `api/info` has come. */
export const serverInfo = () => server.value as ServerInfo;

const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/** Whether this is the server's own computer, in a browser that has not opened the owner's link. */
export const lacksOwnersLink = () =>
  server.value?.owner === false && LOOPBACK.test(location.hostname);

/** @returns Where others may reach this page, likeliest first. */
export function addresses(): string[] {
  const own = location.origin + location.pathname;
  const { public_url: publicUrl, lan_urls: lan = [] } = server.value ?? {};
  const slashed = (url: string) => url.replace(/\/?$/, "/");
  if (publicUrl) return [slashed(publicUrl)];
  return LOOPBACK.test(location.hostname) && lan.length ? lan.map(slashed) : [own];
}

export function baseAddress() {
  const known = addresses();
  return known.find((address) => address === tabStorage.get("address", "")) ?? known[0];
}

/** Has invitations use another of the server's addresses. */
export const chooseAddress = (address: string) => tabStorage.set("address", address);
