import type { Provers } from "../../games/common/contract-client.js";
import type { Pool, PoolOptions, Prover } from "../../prover/index.js";

type Artifacts = Pick<Parameters<Pool["load"]>[0], "zkey" | "wasm">;

/** Provers on one pool of threads. Each circuit is loaded when it is first asked for, and again if that failed. */
export function lazyProvers(artifactsOf: (circuit: string) => Promise<Artifacts>, options?: PoolOptions): Provers {
  const loaded = new Map<string, Promise<Prover>>();
  let pool: Pool | undefined;
  const load = async (name: string): Promise<Prover> => {
    const [{ createPool }, { zkey, wasm }] = await Promise.all([import("../../prover/index.js"), artifactsOf(name)]);
    pool ??= createPool(options);
    return pool.load({ zkey, wasm });
  };
  return (name) => {
    const prover = loaded.get(name) ?? load(name);
    loaded.set(name, prover);
    prover.catch(() => loaded.delete(name));
    return prover;
  };
}
