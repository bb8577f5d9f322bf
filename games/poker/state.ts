import { ZeroAddress } from "ethers";
import type { PokerTable } from "../../generated/contracts/PokerTable.js";
import type { Unit } from "../common/amounts.js";
import type { BlockHeader } from "../common/chain.js";
import { cardName } from "./cards.js";
import { type PokerPhase, type PokerStreet, phaseOf, seatsIn, streetOf } from "./table.js";

/** The symbol is whatever the token says: show it as text. */
export interface PokerToken extends Unit {
  address: string;
}

export interface PokerSeat {
  seat: number;
  player: string;
  stack: bigint;
  /** In front of the player on this street. */
  bet: bigint;
  /** Put into this hand so far, `bet` included. */
  committed: bigint;
  /** In the current or last hand. "out" means not dealt in. */
  status: "playing" | "allIn" | "folded" | "out";
  /** Will be left out of the next hand. */
  sittingOut: boolean;
}

export type PokerAction =
  | { type: "check" | "call" | "fold" }
  /** `to` is the player's whole bet on this street. It is also how a street's first bet is made. */
  | { type: "raise"; to: bigint };

/** A player may always fold, and may check exactly when there is no `call`. */
export interface PokerOptions {
  call: { to: bigint; cost: bigint } | undefined;
  /** `max` is all in. `opens` says that nobody has bet on this street yet. */
  raise: { min: bigint; max: bigint; opens: boolean } | undefined;
}

export interface PokerPot {
  amount: bigint;
  /** Who can win it. */
  seats: number[];
}

export interface PokerTableState {
  id: bigint;
  token: PokerToken;
  buyIn: bigint;
  bigBlind: bigint;
  /** One for each chair; undefined where it is empty. */
  seats: (PokerSeat | undefined)[];
  /** "closing" deals no further hand. With "none", a table of two or more is waiting for the dealer to accept it. */
  dealer: "none" | "dealing" | "closing";
  /** The wei that the dealer loses to the players by missing a deadline. */
  bond: bigint;

  /** The number of the current or last hand; 0 before the first. */
  hand: number;
  /** The block in which that hand started. */
  handBlock: number;
  phase: PokerPhase;
  running: boolean;
  street: PokerStreet;
  /** Such as "As". They stay until the next hand starts. */
  board: string[];
  button: number | undefined;
  turn: number | undefined;
  /** Everything committed to the hand, and the same as a main pot and side pots. */
  pot: bigint;
  pots: PokerPot[];
  /** Of the player to act, or of the dealer. Once it is `overdue`, anyone may enforce it. */
  clock: { deadline: number; secondsLeft: number; overdue: boolean } | undefined;

  /** The client's own seat. */
  me: PokerSeat | undefined;
  /** What the client could withdraw now. It keeps its chips even if it loses its seat. */
  withdrawable: bigint;
  /** Only on the client's own turn, and in time. */
  options: PokerOptions | undefined;
  /** The client could start a hand now. */
  canStart: boolean;
  blockNumber: number;
}

export interface TableReading {
  id: bigint;
  player: string;
  head: BlockHeader;
  token: PokerToken;
  view: PokerTable.TableViewStructOutput;
  engagement: { service: bigint; bond: bigint; requestBlock: bigint };
  stack: bigint;
}

const SERVICES = ["none", "dealing", "closing"] as const;

export function toTableState({ id, player, head, token, view, engagement, stack }: TableReading): PokerTableState {
  const { hand } = view;
  const phase = phaseOf(hand.phase);
  const running = phase !== "idle" && phase !== "closed";
  const seats = [...view.seats].map((_, seat) => toSeat(view, seat));
  const me = seats.find((seat) => seat?.player.toLowerCase() === player.toLowerCase());
  const turn = phase === "betting" ? Number(hand.turn) : undefined;
  const deadline = Number(hand.deadline);
  const overdue = head.timestamp > deadline;
  const dealer = SERVICES[Number(engagement.service)] ?? "none";
  const pots = potsOf(seats.filter((seat) => seat !== undefined));
  const ready = phase === "idle" && dealer === "dealing" && seatsIn(hand.sittingIn).length >= 2;
  return {
    id,
    token,
    buyIn: view.buyInAmount,
    bigBlind: view.bigBlind,
    seats,
    dealer,
    bond: engagement.bond,
    hand: Number(hand.number),
    handBlock: Number(engagement.requestBlock),
    phase,
    running,
    street: streetOf(hand.street),
    board: boardOf(hand.board),
    button: hand.number > 0n ? Number(hand.button) : undefined,
    turn,
    pot: pots.reduce((sum, { amount }) => sum + amount, 0n),
    pots,
    clock: running ? { deadline, secondsLeft: Math.max(deadline - head.timestamp, 0), overdue } : undefined,
    me,
    withdrawable: running && me && isLive(me) ? 0n : stack,
    options: me && me.seat === turn && !overdue ? toOptions(view, me) : undefined,
    canStart: ready && me !== undefined && !me.sittingOut,
    blockNumber: head.number,
  };
}

/** Dealt in and not folded, in the current or last hand. */
export function isLive({ status }: PokerSeat): boolean {
  return status === "playing" || status === "allIn";
}

function toSeat({ seats, hand, streetLevel }: PokerTable.TableViewStructOutput, seat: number): PokerSeat | undefined {
  const { player, firstHand, stack, committed } = seats[seat] as PokerTable.SeatViewStructOutput;
  if (player === ZeroAddress) return undefined;
  const among = (mask: bigint): boolean => seatsIn(mask).includes(seat);
  const dealtIn = among(hand.dealt) && firstHand <= hand.number;
  const onTable = ["awaitingDeal", "betting"].includes(phaseOf(hand.phase)) && committed > streetLevel;
  return {
    seat,
    player,
    stack,
    bet: onTable ? committed - streetLevel : 0n,
    committed,
    status: !dealtIn ? "out" : !among(hand.live) ? "folded" : among(hand.allIn) ? "allIn" : "playing",
    sittingOut: !among(hand.sittingIn),
  };
}

function toOptions({ options, level, streetLevel }: PokerTable.TableViewStructOutput, me: PokerSeat): PokerOptions {
  const { callTo, minRaiseTo, maxRaiseTo } = options;
  return {
    call: callTo > 0n ? { to: callTo, cost: callTo - me.bet } : undefined,
    raise: maxRaiseTo > 0n ? { min: minRaiseTo, max: maxRaiseTo, opens: level === streetLevel } : undefined,
  };
}

function boardOf(packed: bigint): string[] {
  return packed > 1n ? [...boardOf(packed >> 6n), cardName(packed & 63n)] : [];
}

/** For display while a hand runs: each all-in closes a pot. */
function potsOf(seats: PokerSeat[]): PokerPot[] {
  const byBet = seats.toSorted((a, b) => Number(a.committed - b.committed));
  const caps = byBet.filter((seat) => seat.status === "allIn" || seat === byBet.at(-1)).map((seat) => seat.committed);
  const takenUpTo = (cap: bigint): bigint =>
    seats.reduce((sum, { committed }) => sum + (committed < cap ? committed : cap), 0n);
  return [...new Set(caps)]
    .filter((cap) => cap > 0n)
    .map((cap, index, levels) => ({
      amount: takenUpTo(cap) - takenUpTo(levels[index - 1] ?? 0n),
      seats: seats
        .filter(({ status, committed }) => status === "playing" || (status === "allIn" && committed >= cap))
        .map(({ seat }) => seat),
    }));
}
