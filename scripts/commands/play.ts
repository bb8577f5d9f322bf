import { Command, Option } from "commander";
import { GAMES } from "../../games/list.js";
import { keystoreOption, rpcOption } from "../cli/chain-options.js";
import type { PlayFlags } from "../cli/playing.js";

const play = new Command("play").description("play a game in the terminal");

for (const game of GAMES) {
  for (const screen of game.plays) {
    const command = play.command(screen.name).description(screen.description);
    for (const [flags, description] of screen.options ?? []) command.option(flags, description);
    command
      .optionsGroup("Where and as whom:")
      .addOption(
        new Option(
          "--service <url>",
          "the service that has the deployment and keys; that of `npm start` if left out",
        ).env("SHEEPSKIN_SERVICE_URL"),
      )
      .addOption(rpcOption())
      .addOption(keystoreOption())
      .option("--account <number>", "a funded account of the local chain, from 1 to 17; 1 if left out")
      .option("--prove-remotely", "let the service make the proofs, which shows it your secrets")
      .optionsGroup("Options:")
      .addHelpText("after", "\nWith --rpc and no --service, the deployment and the keys are this folder's.")
      .action(async (flags: PlayFlags) => (await import("../cli/playing.js")).runPlay(game.name, screen, flags));
  }
}

export default play;
