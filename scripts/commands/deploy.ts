import { Command, InvalidArgumentError } from "commander";
import { keystoreOption, rpcOption, rpcUrl } from "../cli/chain-options.js";

interface Options {
  rpc?: string;
  keystore?: string;
  set?: Record<string, string>;
  allowDevKeys?: boolean;
  replace?: boolean;
}

function addSetting(text: string, settings: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!name || !value) throw new InvalidArgumentError("Write it as name=value.");
  return { ...settings, [name.trim()]: value.trim() };
}

export default new Command("deploy")
  .description("deploy verifiers and games, and record them in deployments/<chainId>.json")
  .argument("[name...]", "games, or circuits for their verifiers alone; all if left out")
  .addOption(rpcOption())
  .addOption(keystoreOption())
  .option("--set <name=value>", "a value for one of the plan's settings; may be repeated", addSetting)
  .option("--allow-dev-keys", "let development keys onto a known testnet")
  .option("--replace", "deploy contracts again if they have changed")
  .action(async (names: string[], options: Options) => {
    const [{ connectRpc }, { loadSigner }, { deployNamed }] = await Promise.all([
      import("../../games/common/chain.js"),
      import("../cli/signer.js"),
      import("../cli/deploy.js"),
    ]);
    const provider = await connectRpc(rpcUrl(options));
    const signer = await loadSigner(provider, options);
    const { set: settings, allowDevKeys, replace } = options;
    await deployNamed(names, { provider, signer, settings, allowDevKeys, replace });
  });
