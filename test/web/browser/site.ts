import { connectRpc } from "../../../games/index.js";
import { packagePath } from "../../../prover/package-path.js";
import { startSheepskin } from "../../support/cli.js";

export type Site = Awaited<ReturnType<typeof startSite>>;

/** What `npm start` runs, on free ports. */
export async function startSite() {
  const dev = startSheepskin(packagePath(), ["dev", "--json"], { HOST: "127.0.0.1", PORT: "0", CHAIN_PORT: "0" });
  const [banner] = await dev.expectOutput("stdout", /^\{\n {2}"url".*^\}$/ms);
  const { url, rpcUrl }: { url: string; rpcUrl: string } = JSON.parse(banner);
  const chain = await connectRpc(rpcUrl);
  return {
    url,
    rpcUrl,
    chain,
    async passTime(seconds: number) {
      await chain.send("evm_increaseTime", [seconds]);
      await chain.send("evm_mine", []);
    },
    async stop() {
      chain.destroy();
      await dev.stop();
    },
  };
}
