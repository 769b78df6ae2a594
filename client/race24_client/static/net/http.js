// The server's HTTP routes.

let ownerSecret = () => "";

/** @param {() => string} source Gives the secret of the server's owner, if this browser has it. */
export function proveOwnerBy(source) {
  ownerSecret = source;
}

/** The routes that treat the server's owner differently. */
const OWNERS = /^api\/(info|share|class)/;

/**
 * Fetches one of the server's routes. It rejects with a `Refusal`.
 * @param {string} path @param {string | null} [token]
 * @param {RequestInit & {headers?: Record<string, string>}} [more]
 */
export async function request(path, token, more) {
  /** @type {Record<string, string>} */
  const headers = { ...more?.headers };
  if (token) headers["X-Race24-Token"] = token;
  if (OWNERS.test(path) && ownerSecret()) headers["X-Race24-Owner"] = ownerSecret();
  const response = await fetch(path, { cache: "no-store", ...more, headers }).catch(() => {
    throw { code: "offline" };
  });
  if (response.ok) return response;
  throw await response.json().catch(() => ({ code: "offline" }));
}

/** @param {string} path @param {string | null} [token] */
export const getJson = async (path, token) => (await request(path, token)).json();

/** @param {Record<string, unknown>} values The query for one of the server's routes. */
export const queryOf = (values) =>
  new URLSearchParams(Object.entries(values).map(([key, value]) => [key, String(value)]));
