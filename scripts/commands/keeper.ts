import { Command, InvalidArgumentError } from "commander";
import { keystoreOption, rpcOption } from "../cli/chain-options.js";
import type { KeeperFlags } from "../cli/keepers.js";

function parseBlocks(text: string): number {
  // An answer must be mined within 256 blocks of its request.
  if (!/^\d+$/.test(text) || Number(text) > 200) throw new InvalidArgumentError("Give a whole number from 0 to 200.");
  return Number(text);
}

export default new Command("keeper")
  .description("run the house and the poker dealer until stopped")
  .argument("[game...]", "house or poker; all that are deployed if left out")
  .addOption(rpcOption())
  .addOption(keystoreOption())
  .option("--url <url>", "the https:// address at which players reach this dealer; it is published on chain")
  .option("--confirmations <blocks>", "blocks to wait before answering; the default depends on the chain", parseBlocks)
  .option("--replace-secret", "commit to a new secret as soon as nothing is open")
  .addHelpText(
    "after",
    "\nSecrets are kept in SHEEPSKIN_SECRETS. The dealer listens on HOST and PORT (docs/keeper.md).",
  )
  .action(async (names: string[], flags: KeeperFlags) => (await import("../cli/keepers.js")).runKeepers(names, flags));
