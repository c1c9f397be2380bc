import { causeOf, MusterError } from "../base/errors.ts";
import { type Guard, Store, StoreError } from "./store.ts";

export const TOKEN_VARIABLE = "DENO_KV_ACCESS_TOKEN";
const PATIENCE_SECONDS = 30;

interface RemoteAccess {
  readonly token: string | undefined;
  readonly fetch: typeof fetch;
}

/** Opens a team's store. Deno retries a server that is down for ever, so each wait has a limit. */
export async function openRemoteStore(url: string, access: RemoteAccess): Promise<Store> {
  if (access.token === undefined) {
    throw new MusterError(`The store ${url} needs its token in ${TOKEN_VARIABLE}`);
  }
  const guard: Guard = async (operation) => {
    const { promise: silence, reject } = Promise.withResolvers<never>();
    const timer = setTimeout(() => reject(`no answer in ${PATIENCE_SECONDS} s`), PATIENCE_SECONDS * 1000);
    try {
      return await Promise.race([operation(), silence]);
    } catch (error) {
      throw new StoreError(`Cannot use the store ${url}: ${causeOf(error)}`, false, error);
    } finally {
      clearTimeout(timer);
    }
  };
  await guard(() => greet(url, access));
  return new Store(await guard(() => Deno.openKv(url)), guard);
}

/** Makes the protocol's opening request, so that a wrong address or token is named at once. */
async function greet(url: string, access: RemoteAccess): Promise<void> {
  const response = await access.fetch(url, {
    method: "POST",
    headers: { authorization: `Bearer ${access.token}`, "content-type": "application/json" },
    body: JSON.stringify({ supportedVersions: [1, 2, 3] }),
  }).catch((error) => {
    throw new Error("it cannot be reached", { cause: error });
  });
  const text = await response.text();
  if (response.status === 401 || response.status === 403) {
    throw new Error(`it refused the token in ${TOKEN_VARIABLE}`);
  }
  if (!response.ok) throw new Error(`it answered with status ${response.status}`);
  if (!text.includes('"endpoints"')) throw new Error("it is no Deno KV server");
}
