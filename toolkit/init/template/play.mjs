// `node play.mjs [service URL]`, beside `npm start`: this script hides a number, and you guess it.
import { randomInt } from "node:crypto";
import { createInterface } from "node:readline";
import { Contract, ZeroAddress } from "ethers";
import { ServiceClient } from "sheepskin/client";
import { connectRpc } from "sheepskin/games";
import { answer, hide } from "./hider.mjs";

async function play(url) {
  const service = new ServiceClient(url);
  const { rpcUrl, contracts } = await service.deployment();
  const provider = await connectRpc(rpcUrl);
  const [hider, seeker] = await provider.listAccounts();
  const game = new Contract(contracts.HigherOrLower.address, contracts.HigherOrLower.abi, hider);
  // The service sees the inputs that it proves, so a hider uses only one of their own.
  const prover = service.circuit("hint");

  const hidden = await hide(game, prover, seeker, randomInt(1, 101));
  console.log(`Game ${hidden.id}: a number from 1 to 100 is hidden. You have ${await game.GUESSES()} guesses.`);
  for await (const line of createInterface({ input: process.stdin })) {
    const guess = Number(line);
    if (!Number.isInteger(guess) || guess < 1 || guess > 100) {
      console.log("Type a whole number from 1 to 100.");
      continue;
    }
    await (await game.connect(seeker).guess(hidden.id, guess)).wait();
    const { hint, receipt } = await answer(game, prover, hidden);
    console.log(`${guess}: ${hint}, verified in block ${receipt.blockNumber} for ${receipt.gasUsed} gas`);

    const { winner } = await game.games(hidden.id);
    if (winner === ZeroAddress) continue;
    console.log(winner === seeker.address ? "You win." : `You lose. It was ${hidden.secret.number}.`);
    return;
  }
}

try {
  await play(process.argv[2] ?? "http://127.0.0.1:3000");
} catch (error) {
  console.error(error.code === "unreachable" ? `${error.message} Is \`npm start\` running?` : error.message);
  process.exitCode = 1;
}
process.stdin.destroy();
