// The pictures on the home page's cards, made of each game's own pieces.
import { Sparkles } from "lucide-react";
import type { ReactElement } from "react";
import { MOVES } from "../../games/index.js";
import { type CardFace, CardRow } from "../components/playing-card.js";
import { RouletteWheel } from "./house/roulette-wheel.js";
import { Skater } from "./house/skate-page.js";
import { MoveArt } from "./rps/moves.js";
import { Sheep } from "./wolf/animals.js";

const ROYAL_FLUSH = ["10", "J", "Q", "K", "A"].map((rank): CardFace => ({ rank, suit: "spades" }));
const NATURAL: CardFace[] = [
  { rank: "A", suit: "hearts" },
  { rank: "K", suit: "clubs" },
];

export const COVERS = {
  rps: (
    <>
      {MOVES.map((move) => (
        <MoveArt key={move} move={move} />
      ))}
    </>
  ),
  wolf: (
    <>
      <Sheep number={1} />
      <Sheep number={2} wolf />
      <Sheep number={3} />
    </>
  ),
  poker: <CardRow faces={ROYAL_FLUSH} />,
  roulette: <RouletteWheel number={undefined} spinning={false} />,
  blackjack: <CardRow faces={NATURAL} />,
  doubler: <div className="coin">×2</div>,
  tricks: <Sparkles strokeWidth={1.2} fill="var(--gold)" />,
  skate: <Skater />,
} satisfies Record<string, ReactElement>;
