// The server's HTTP routes.

let ownerSecret = () => "";

/** @param source Gives the secret of the server's owner, if this browser has it. */
export function proveOwnerBy(source: () => string) {
  ownerSecret = source;
}

/** The routes that treat the server's owner differently. */
const OWNERS = /^api\/(info|share|class)/;

/** Fetches one of the server's routes. It rejects with a `Refusal`. */
export async function request(
  path: string,
  token?: string | null,
  more?: RequestInit & { headers?: Record<string, string> },
) {
  const headers: Record<string, string> = { ...more?.headers };
  if (token) headers["X-Race24-Token"] = token;
  if (OWNERS.test(path) && ownerSecret()) headers["X-Race24-Owner"] = ownerSecret();
  const response = await fetch(path, { cache: "no-store", ...more, headers }).catch(() => {
    throw { code: "offline" };
  });
  if (response.ok) return response;
  throw await response.json().catch(() => ({ code: "offline" }));
}

export const getJson = async <Answer>(path: string, token?: string | null): Promise<Answer> =>
  (await request(path, token)).json();

/** @param values The query for one of the server's routes. */
export const queryOf = (values: Record<string, unknown>) =>
  new URLSearchParams(Object.entries(values).map(([key, value]) => [key, String(value)]));
