import type { CSSProperties, ReactElement } from "react";
import { pocketColor, ROULETTE_SPOTS, type RouletteChip, type RouletteSpot } from "../../../games/index.js";
import { bareAmount, shortAmount } from "../../components/amount.js";

const OUTSIDE = ["low", "even", "red", "black", "odd", "high"];

/** Grid lines and spans, along the table from zero and across it from the top column. A phone swaps the two. */
function placeOf({ kind, choice, name }: RouletteSpot): [along: number, length: number, across: number, width: number] {
  if (kind === "number")
    return choice === 0 ? [1, 1, 1, 3] : [2 + Math.floor((choice - 1) / 3), 1, 3 - ((choice - 1) % 3), 1];
  if (kind === "column") return [14, 1, 3 - choice, 1];
  if (kind === "dozen") return [2 + 4 * choice, 4, 4, 1];
  return [2 + 2 * OUTSIDE.indexOf(name), 2, 5, 1];
}

function printOf({ kind, name, numbers }: RouletteSpot): string {
  if (kind === "column") return "2:1";
  return kind === "dozen" || kind === "eighteen" ? `${numbers[0]}–${numbers.at(-1)}` : name;
}

/** It holds what is printed, since that is what someone who steers by voice will say. */
function labelOf(spot: RouletteSpot): string {
  return printOf(spot) === spot.name ? spot.name : `${printOf(spot)}, ${spot.name}`;
}

function colorOf({ kind, choice, name }: RouletteSpot): string | undefined {
  return kind === "number" ? pocketColor(choice) : kind === "color" ? name : undefined;
}

export function totalStake(chips: readonly RouletteChip[]): bigint {
  return chips.reduce((sum, { stake }) => sum + stake, 0n);
}

/** The numbers first, so that the keyboard meets the spots in the order of the eye. */
const SPOTS = ROULETTE_SPOTS.toSorted((a, b) => {
  const rank = (spot: RouletteSpot): number => {
    const [along, , across] = placeOf(spot);
    return 100 * Math.max(across, 3) + along;
  };
  return rank(a) - rank(b);
});

export interface RouletteLayoutProps {
  /** Already on chain. */
  placed: readonly RouletteChip[];
  /** Not yet sent. */
  draft: readonly RouletteChip[];
  onPick(spot: RouletteSpot): void;
}

export function RouletteLayout({ placed, draft, onPick }: RouletteLayoutProps): ReactElement {
  return (
    <fieldset className="layout" aria-label="Betting layout">
      {SPOTS.map((spot) => {
        const [along, length, across, width] = placeOf(spot);
        const here = (chip: RouletteChip): boolean => chip.spot === spot;
        const stake = totalStake([...placed, ...draft].filter(here));
        return (
          <button
            key={spot.name}
            type="button"
            data-color={colorOf(spot)}
            style={{ "--along": `${along} / span ${length}`, "--across": `${across} / span ${width}` } as CSSProperties}
            aria-label={stake > 0n ? `${labelOf(spot)}, with ${shortAmount(stake)}` : labelOf(spot)}
            title={`Returns ${spot.multiple}×`}
            onClick={() => onPick(spot)}
          >
            {printOf(spot)}
            {stake > 0n && (
              <span className="chip" data-draft={draft.some(here)}>
                {bareAmount(stake)}
              </span>
            )}
          </button>
        );
      })}
    </fieldset>
  );
}
