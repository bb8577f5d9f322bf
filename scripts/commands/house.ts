import { Command } from "commander";
import type { ClientOptions } from "../../games/common/contract-client.js";
import type { OwnerAction } from "../../games/house/node/owner.js";
import { keystoreOption, rpcOption } from "../cli/chain-options.js";
import { report } from "../cli/output.js";

const house = new Command("house").description("watch and run the house's bankroll");

function add(usage: string, description: string, action: OwnerAction): void {
  const command = house.command(usage).description(description).addOption(rpcOption());
  if (action !== "status") command.addOption(keystoreOption());
  command.action(async () => {
    const [{ VoidSigner, ZeroAddress }, { MemorySecretStore }, { runHouse }, games, { loadSigner }] = await Promise.all(
      [
        import("ethers"),
        import("../../games/common/secret-store.js"),
        import("../../games/house/node/owner.js"),
        import("../cli/deployed-games.js"),
        import("../cli/signer.js"),
      ],
    );
    const { provider, deployment } = await games.openDeployment(command.opts());
    const signer =
      action === "status" ? new VoidSigner(ZeroAddress, provider) : await loadSigner(provider, command.opts());
    const options: ClientOptions = {
      deployment,
      signer,
      provers: games.projectProvers(),
      store: new MemorySecretStore(),
    };
    const { value, text } = await runHouse(options, action, command.args[0]);
    report(value, text);
  });
}

add("status", "show the bankroll, the open wagers and the keeper's balance", "status");
add("fund <eth>", "add to the bankroll", "fund");
add("pause", "refuse new bets", "pause");
add("settle", "settle what is decided or missed, and spin any bets that wait", "settle");
add("resume", "take bets again, after a pause or a missed answer", "resume");
add("collect", "take the surplus and the beer money", "collect");
add("set-cap <eth>", "set how much stays in the bankroll when the surplus is taken", "setCap");
add("set-keeper <address>", "let another account answer", "setKeeper");

export default house;
