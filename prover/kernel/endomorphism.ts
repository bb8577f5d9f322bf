// Gallant, Lambert and Vanstone's split. With β a cube root of 1 in Fq, the map (x, y) -> (βx, y) multiplies a G1
// point by a cube root λ of 1 in Fr; on G2, β² does the same. So k·P = k1·P + k2·(λP) with k1 and k2 half as long as k.
import { SCALAR_MODULUS } from "../groth16/bn254.js";

/** The curve's parameter: q and r are polynomials in it, and so is everything below. */
const U = 4965661367192848881n;

export const CUBE_ROOT_IN_FQ = 18n * U ** 3n + 18n * U ** 2n + 9n * U + 1n;

// Two short vectors (a, b) with a + bλ = 0 mod r, for λ = 36u³ + 18u² + 6u + 1.
const [A1, B1] = [2n * U + 1n, -(6n * U ** 2n + 2n * U)];
const [A2, B2] = [6n * U ** 2n + 4n * U + 1n, 2n * U + 1n];

/** k1 and k2, each under 2^127 in size, with k1 + k2·λ = k mod r. */
export function splitScalar(k: bigint): [bigint, bigint] {
  const nearest = (numerator: bigint): bigint => (numerator + SCALAR_MODULUS / 2n) / SCALAR_MODULUS;
  const [c1, c2] = [nearest(B2 * k), nearest(-B1 * k)];
  return [k - c1 * A1 - c2 * A2, -c1 * B1 - c2 * B2];
}
