// Checks e(A, B) = e(α, β)·e(Σ x·IC, γ)·e(C, δ) with mcl's pairing. All that depends on the key alone is done once.
import mcl from "mcl-wasm";
import { ArtifactError, InputError } from "../errors.js";
import { BASE_MODULUS, SCALAR_MODULUS } from "./bn254.js";
import type { Proof, VerificationKey } from "./proof.js";
import { type PointCoordinates, readProof, readPublicSignals, readVerificationKeyJson } from "./proof-reader.js";
import { noContributionError } from "./zkey.js";

export interface Verifier {
  /** False for a proof that is well formed but wrong. Throws InputError for one that is malformed. */
  verify(proof: Proof, publicSignals: readonly unknown[]): boolean;
}

let ready: Promise<void> | undefined;

async function initialise(): Promise<void> {
  await mcl.init(mcl.BN_SNARK1);
  // Every point on G1's curve is in G1, but G2's curve has points of other orders.
  mcl.verifyOrderG1(false);
  mcl.verifyOrderG2(true);
}

/** Undefined unless the coordinates are reduced and name a point of the group, as the EVM also demands. */
function toPoint<Point extends mcl.G1 | mcl.G2>(point: Point, coordinates: PointCoordinates): Point | undefined {
  if (coordinates?.some((value) => value >= BASE_MODULUS)) return undefined;
  try {
    point.setStr(coordinates ? `1 ${coordinates.join(" ")}` : "0");
    return point;
  } catch {
    return undefined;
  }
}

function keyPoint<Point extends mcl.G1 | mcl.G2>(point: Point, coordinates: PointCoordinates): Point {
  if (!toPoint(point, coordinates))
    throw new ArtifactError("The verification key has a point that is not on the curve");
  return point;
}

function toScalar(value: bigint): mcl.Fr {
  const scalar = new mcl.Fr();
  scalar.setStr(value.toString());
  return scalar;
}

/** Precomputed lines live in mcl's own memory, out of the garbage collector's sight. */
const linesToFree = new FinalizationRegistry<mcl.PrecomputedG2>((lines) => lines.destroy());

export async function prepareVerifier(verificationKey: VerificationKey): Promise<Verifier> {
  const key = readVerificationKeyJson(verificationKey);
  ready ??= initialise();
  await ready;
  const [gamma, delta] = [keyPoint(new mcl.G2(), key.gamma), keyPoint(new mcl.G2(), key.delta)];
  if (gamma.isEqual(delta)) throw noContributionError();
  const inputPoints = key.ic.map((coordinates) => keyPoint(new mcl.G1(), coordinates));
  const alphaBeta = mcl.millerLoop(keyPoint(new mcl.G1(), key.alpha), keyPoint(new mcl.G2(), key.beta));
  const lines = { gamma: new mcl.PrecomputedG2(gamma), delta: new mcl.PrecomputedG2(delta) };
  linesToFree.register(lines, lines.gamma);
  linesToFree.register(lines, lines.delta);

  return {
    verify(proof, publicSignals) {
      const points = readProof(proof);
      const signals = readPublicSignals(publicSignals);
      if (signals.length !== inputPoints.length - 1) {
        throw new InputError(
          `The key takes ${inputPoints.length - 1} public signals, but ${signals.length} were given`,
        );
      }
      if (signals.some((signal) => signal >= SCALAR_MODULUS)) return false;
      const [a, c] = [toPoint(new mcl.G1(), points.a), toPoint(new mcl.G1(), points.c)];
      const b = toPoint(new mcl.G2(), points.b);
      if (!a || !b || !c) return false;
      const inputs = mcl.mulVec(inputPoints, [1n, ...signals].map(toScalar));
      const known = mcl.mul(alphaBeta, mcl.precomputedMillerLoop2(inputs, lines.gamma, c, lines.delta));
      return mcl.finalExp(mcl.mul(known, mcl.millerLoop(mcl.neg(a), b))).isOne();
    },
  };
}
