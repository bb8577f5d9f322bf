// The hider's side of the game. `prover` is anything with `prove(input)`: in this process, or a service's circuit.
import { randomScalar, toCalldata } from "sheepskin";

/** The hints in the order of their numbers in the circuit and the contract. */
export const HINTS = ["correct", "higher", "lower"];

/** The verifier's arguments are a, b, c and the public signals. The contract supplies the signals itself. */
export const proofOf = (result) => toCalldata(result).slice(0, 3);

/**
 * Starts a game as the account that `game` is connected to. Returns its id, and the secret that every answer needs.
 * With anything at stake, store the secret before sending the transaction: whoever loses it loses the game.
 */
export async function hide(game, prover, seeker, number) {
  const context = await game.nextContext(game.runner.address);
  const secret = { context, number, salt: randomScalar() };
  const result = await prover.prove({ ...secret, guess: 0 });
  const [commitment] = result.publicSignals;
  const receipt = await (await game.hide(seeker, commitment, proofOf(result))).wait();
  return { id: receipt.logs[0].args.id, secret };
}

/** Proves the hint for the guess that is waiting, and returns it once the contract has verified it. */
export async function answer(game, prover, { id, secret }) {
  const { guess } = await game.games(id);
  const result = await prover.prove({ ...secret, guess });
  const [, hint] = result.publicSignals;
  const receipt = await (await game.answer(id, hint, proofOf(result))).wait();
  return { hint: HINTS[hint], receipt };
}
