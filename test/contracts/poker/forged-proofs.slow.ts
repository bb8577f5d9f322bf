import { expect, it } from "vitest";
import { toProofStruct } from "../../../games/common/contract-client.js";
import { elementBytes } from "../../../prover/groth16/bn254.js";
import { writeWtns } from "../../../prover/groth16/wtns.js";
import { compileCached } from "../../../toolkit/build/compile-cached.js";
import { circuitPath, findProject } from "../../../toolkit/build/project.js";
import { readCircuitSource } from "../../../toolkit/compile/circom.js";
import { readSignalTable } from "../../../toolkit/forge/signal-table.js";
import { loadCircuit } from "../../../toolkit/testing/index.js";
import { CHEATS, fairShuffle, forgeDeal } from "../../games/poker/cheats.js";
import { openRoom, sourceOf } from "../../games/poker/room.js";
import { proverFor } from "../../support/provers.js";

const project = findProject();
const circuit = await loadCircuit("pokerDeal");
const compiled = await compileCached("pokerDeal", readCircuitSource(circuitPath(project, "pokerDeal")), project);
const wires = readSignalTable(compiled).signals.filter(({ wire }) => wire > 0);

const room = await openRoom({ dealSeconds: "100000" });
const id = await room.seat(2);
await room.player(0).startHand(id);
// A call runs in the newest block, which does not know its own hash.
await room.chain.mine();
const source = await sourceOf(room, id);

/** Proves the witness as it is, and posts its deal. */
async function post(lie: Parameters<typeof forgeDeal>[1]) {
  const { deal, digest, input, signals, publicSignals } = forgeDeal(source, lie);
  const witness = await circuit.forge(input, signals);
  const values = [1n];
  for (const { name, wire } of wires) values[wire] = witness.signal(name);
  const result = await (await proverFor("pokerDeal")).proveWitness(writeWtns(Buffer.concat(values.map(elementBytes))));
  expect(result.publicSignals).toEqual(publicSignals.map(String));
  return room.dealer.client.contract.dealCards.staticCall(id, deal, digest, toProofStruct(result));
}

it("the dealer contract takes the fair witness, proved in the same way as the forgeries", async () => {
  await expect(post({ cards: fairShuffle(source).cards, rule: "" })).resolves.toBeDefined();
});

it.each(Object.entries(CHEATS))("it refuses a proof of the forged witness for %s", async (_, cheat) => {
  const other = { ...source, seed: 1n, context: 2n };
  expect((await room.chain.revertOf(post(cheat(source, other)))).name).toBe("InvalidProof");
});
