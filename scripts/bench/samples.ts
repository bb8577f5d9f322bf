// The circuits that benchmarks prove, each with a valid input.
import { randomInt } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sampleHouseRandomInput } from "../../games/house/chance.js";
import { sampleDealInput } from "../../games/poker/deal.js";
import { encodeHoleCards } from "../../games/poker/hole-cards.js";
import { encodeRpsCommit } from "../../games/rps/inputs.js";
import { encodeWolfKill, encodeWolfShot } from "../../games/wolf/inputs.js";
import { randomScalar } from "../../prover/groth16/bn254.js";
import { writeWtns } from "../../prover/groth16/wtns.js";
import { packagePath } from "../../prover/package-path.js";
import { WitnessCalculator } from "../../prover/witness/calculator.js";
import { type Compilation, compileCached } from "../../toolkit/build/compile-cached.js";
import { writeAtomically } from "../../toolkit/build/files.js";
import { type CircuitSource, readCircuitSource } from "../../toolkit/compile/circom.js";
import { makeDevelopmentKey } from "../../toolkit/keys/development-key.js";
import { progress } from "../cli/output.js";

const FOLDER = packagePath(".sheepskin/bench");

const context = randomScalar();
const board = Array.from({ length: 8 }, (_, row) => Array.from({ length: 8 }, (_, column) => 8 * row + column + 1));
const turn = { context, salt: randomScalar(), wolf: 28, board };

const GAME_INPUTS: Record<string, () => object> = {
  rpsCommit: () => encodeRpsCommit({ context, move: "paper" }).input,
  pokerHoleCards: () => encodeHoleCards({ context, cards: ["As", "Td"], show: [true, false] }).input,
  houseRandom: sampleHouseRandomInput,
  shepherdKillSheep: () => encodeWolfShot({ ...turn, target: 5 }).input,
  wolfKillSheep: () => encodeWolfKill({ ...turn, victim: 29 }).input,
  pokerDeal: sampleDealInput,
};

interface Generated {
  include: string;
  /** What follows `component main`. */
  main: string;
  input(): object | Promise<object>;
}

const poseidon = (links: number): Generated => ({
  include: packagePath("scripts/bench/circuits/poseidon.circom"),
  main: `= PoseidonChain(${links})`,
  input: () => ({ start: randomScalar() }),
});

const sha256 = (length: number): Generated => ({
  include: packagePath("scripts/bench/circuits/sha256.circom"),
  main: `= Sha256Preimage(${length})`,
  input: () => ({ message: Array.from({ length }, () => randomInt(2)) }),
});

async function signedMessage(): Promise<object> {
  const eddsa = await (await import("circomlibjs")).buildEddsa();
  const [key, message] = [crypto.getRandomValues(new Uint8Array(32)), randomScalar()];
  const { R8, S } = eddsa.signPoseidon(key, eddsa.F.e(message));
  const [Ax, Ay, R8x, R8y] = [...eddsa.prv2pub(key), ...R8].map((value) => eddsa.F.toObject(value));
  return { enabled: 1, Ax, Ay, R8x, R8y, S, M: message };
}

const GENERATED: Record<string, Generated> = {
  poseidon1: poseidon(1),
  poseidon16: poseidon(16),
  eddsa: {
    include: "circomlib/circuits/eddsaposeidon.circom",
    main: "{public [M]} = EdDSAPoseidonVerifier()",
    input: signedMessage,
  },
  poseidon33: poseidon(33),
  sha256x1: sha256(256),
  sha256x2: sha256(512),
  poseidon270: poseidon(270),
};

export const GAME_SAMPLES = Object.keys(GAME_INPUTS);
/** Circuits that nothing was tuned to, from 240 to 65,000 constraints. */
export const OTHER_SAMPLES = Object.keys(GENERATED);

export interface Sample extends Compilation {
  zkey: Uint8Array;
  input: object;
  wtns: Uint8Array;
}

export async function sampleSource(name: string): Promise<{ source: CircuitSource; input: object }> {
  const generated = GENERATED[name];
  const path = generated ? join(FOLDER, `${name}.circom`) : packagePath("circuits", `${name}.circom`);
  if (generated) {
    const { include, main } = generated;
    await writeAtomically(path, `pragma circom 2.2.0;\ninclude "${include}";\ncomponent main ${main};\n`);
  }
  return { source: readCircuitSource(path), input: await (generated?.input ?? (GAME_INPUTS[name] as () => object))() };
}

export async function compileSample(name: string): Promise<Compilation & { input: object }> {
  const { source, input } = await sampleSource(name);
  return { ...(await compileCached(name, source, { cache: join(FOLDER, "cache"), onProgress: progress })), input };
}

export async function loadSample(name: string): Promise<Sample> {
  const sample = await compileSample(name);
  const witness = new WitnessCalculator(await WebAssembly.compile(sample.wasm)).calculate(sample.input);
  return { ...sample, zkey: await makeDevelopmentKey(sample.r1cs), wtns: writeWtns(witness) };
}

export async function inScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "sheepskin-bench-"));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
