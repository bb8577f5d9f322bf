// The work that leaves the scalars of a key's H points at a meeting, in steps that any of its threads may take.
import type { Address, Kernel } from "../kernel/kernel.js";
import type { LoadedKey } from "./loaded-key.js";
import type { Meeting, Step } from "./meeting.js";

/** In products of pairs. */
export function quotientCost({ termCount, domainSize }: LoadedKey): number {
  return termCount + domainSize * (1.6 * Math.log2(domainSize) + 4);
}

export function quotientSteps(
  { exports }: Kernel,
  { wires, domainSize, terms, rowStarts, roots }: LoadedKey,
  witness: Address,
  { polynomials, quotient }: Meeting,
  threads: number,
): Step[] {
  const [values] = polynomials;
  const pieces = 2 * threads;
  const bound = (piece: number): number => Math.floor((piece * domainSize) / (2 * pieces));
  const inPieces = (after: number, run: (start: number, end: number) => void): Step[] =>
    Array.from({ length: pieces }, (_, piece) => ({ after, run: () => run(bound(piece), bound(piece + 1)) }));

  let unpacked: Address | undefined;
  return [
    ...inPieces(0, (start, end) => {
      unpacked ??= exports.reserveWires(witness, wires);
      exports.sumRows(values, domainSize, start, end, unpacked, terms, rowStarts);
    }),
    ...polynomials.map((own) => ({ after: pieces, run: () => exports.fromEvenPowers(own, roots, domainSize) })),
    ...polynomials.map((own, index) => ({
      after: pieces + index + 1,
      run: () => exports.toOddPowers(own, roots, domainSize),
    })),
    ...inPieces(pieces + 2 * polynomials.length, (start, end) =>
      exports.finishRows(values, domainSize, start, end, roots, quotient),
    ),
  ];
}
