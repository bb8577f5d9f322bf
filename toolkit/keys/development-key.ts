// A Groth16 key straight from its secrets. A ceremony exists so that nobody knows τ, α, β, γ and δ; whoever does know
// them can compute every point as one multiple of a generator. They are drawn here and dropped, but nobody else can
// check that, which is why such keys are for development alone.
import { ELEMENT_BYTES, elementBytes, Fr, randomScalar, rootOfUnity } from "../../prover/groth16/bn254.js";
import { type Constraint, readR1cs, type Term } from "../../prover/groth16/r1cs.js";
import { COEFFICIENT_BYTES, writeZkey } from "../../prover/groth16/zkey.js";
import { fixedBaseMultiplier } from "../../prover/kernel/fixed-base.js";
import { ZKEY_RADIX } from "../../prover/kernel/limbs.js";

/** Σ coefficient·(row's Lagrange polynomial at τ), for each wire, in one of the three matrices. */
function wirePolynomials(rows: Constraint[], matrix: 0 | 1 | 2, lagrange: bigint[], wires: number): bigint[] {
  const sums = new Array<bigint>(wires).fill(0n);
  for (const [row, constraint] of rows.entries()) {
    for (const { wire, coefficient } of constraint[matrix]) {
      (sums[wire] as bigint) += coefficient * (lagrange[row] as bigint);
    }
  }
  return sums.map((sum) => Fr.create(sum));
}

/** The Lagrange polynomials at τ, of the roots of unity of this order: ω^i·(τ^n - 1) / n·(τ - ω^i). */
function lagrangeAt(tau: bigint, order: number): bigint[] {
  const root = rootOfUnity(order);
  const powers = [1n];
  while (powers.length < order) powers.push(Fr.mul(powers.at(-1) as bigint, root));
  const factor = Fr.div(Fr.sub(Fr.pow(tau, BigInt(order)), 1n), BigInt(order));
  const inverses = Fr.invertBatch(powers.map((power) => Fr.sub(tau, power)));
  return powers.map((power, index) => Fr.mul(factor * power, inverses[index] as bigint));
}

function encodeCoefficients(rows: Constraint[]): Uint8Array {
  const count = rows.reduce((sum, [a, b]) => sum + a.length + b.length, 0);
  const bytes = new Uint8Array(count * COEFFICIENT_BYTES);
  const view = new DataView(bytes.buffer);
  const factor = Fr.create(ZKEY_RADIX ** 2n);
  let offset = 0;
  for (const [row, [a, b]] of rows.entries()) {
    for (const [matrix, terms] of [a, b].entries()) {
      for (const { wire, coefficient } of terms) {
        for (const [index, value] of [matrix, row, wire].entries()) view.setUint32(offset + 4 * index, value, true);
        offset += COEFFICIENT_BYTES;
        bytes.set(elementBytes(Fr.mul(coefficient, factor)), offset - ELEMENT_BYTES);
      }
    }
  }
  return bytes;
}

export async function makeDevelopmentKey(r1csFile: Uint8Array): Promise<Uint8Array> {
  const { wires, outputs, publicInputs, constraints } = readR1cs(r1csFile);
  const publicCount = outputs + publicInputs;
  // A row w·0 = 0 for each public wire binds it to the proof even if no constraint uses it.
  const bindings = Array.from({ length: publicCount + 1 }, (_, wire): Term[] => [{ wire, coefficient: 1n }]);
  const rows = [...constraints, ...bindings.map((a): Constraint => [a, [], []])];
  const domainSize = 2 ** Math.max(1, Math.ceil(Math.log2(rows.length)));

  const [tau, alpha, beta, gamma, delta] = [
    randomScalar(),
    randomScalar(),
    randomScalar(),
    randomScalar(),
    randomScalar(),
  ];
  const lagrange = lagrangeAt(tau, domainSize);
  const a = wirePolynomials(rows, 0, lagrange, wires);
  const b = wirePolynomials(rows, 1, lagrange, wires);
  const mixed = wirePolynomials(rows, 2, lagrange, wires).map((c, wire) =>
    Fr.create(beta * (a[wire] as bigint) + alpha * (b[wire] as bigint) + c),
  );
  // a·b - c is zero at the even powers of the doubled domain, so its values at the odd ones determine it.
  const odd = lagrangeAt(tau, 2 * domainSize).filter((_, index) => index % 2 === 1);
  const over = (divisor: bigint, values: bigint[]): bigint[] => {
    const inverse = Fr.inv(divisor);
    return values.map((value) => Fr.mul(value, inverse));
  };

  const [g1, g2] = await Promise.all([fixedBaseMultiplier(1), fixedBaseMultiplier(2)]);
  return writeZkey({
    wires,
    publicCount,
    domainSize,
    alpha1: g1([alpha]),
    beta1: g1([beta]),
    beta2: g2([beta]),
    gamma2: g2([gamma]),
    delta1: g1([delta]),
    delta2: g2([delta]),
    ic: g1(over(gamma, mixed.slice(0, publicCount + 1))),
    coefficients: encodeCoefficients(rows),
    a: g1(a),
    b1: g1(b),
    b2: g2(b),
    c: g1(over(delta, mixed.slice(publicCount + 1))),
    h: g1(over(delta, odd)),
  });
}
