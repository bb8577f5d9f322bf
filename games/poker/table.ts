// The table contract's vocabulary, in the order of its enums.

export const MAX_SEATS = 9;
export const PHASES = ["idle", "awaitingDeal", "betting", "awaitingBoard", "awaitingShowdown", "closed"] as const;
export const STREETS = ["preflop", "flop", "turn", "river"] as const;
export const ACTIONS = ["check", "call", "fold", "raise"] as const;

export type PokerPhase = (typeof PHASES)[number];
export type PokerStreet = (typeof STREETS)[number];
export type PokerActionName = (typeof ACTIONS)[number];

export const phaseOf = (index: bigint): PokerPhase => PHASES[Number(index)] as PokerPhase;
export const streetOf = (index: bigint): PokerStreet => STREETS[Number(index)] as PokerStreet;

/** The seats in one of the contract's masks, lowest first. */
export function seatsIn(mask: bigint): number[] {
  return Array.from({ length: MAX_SEATS }, (_, seat) => seat).filter((seat) => (mask >> BigInt(seat)) & 1n);
}
