import { Club, Diamond, Heart, Spade } from "lucide-react";
import type { ReactElement } from "react";

const SUITS = { clubs: Club, diamonds: Diamond, hearts: Heart, spades: Spade };
const RANK_NAMES: Record<string, string> = { J: "jack", Q: "queen", K: "king", A: "ace" };

export interface CardFace {
  rank: string;
  suit: keyof typeof SUITS;
}

/** Face down without a face. */
export function PlayingCard({ face }: { face?: CardFace | undefined }): ReactElement {
  if (!face) return <span className="card back" role="img" aria-label="hidden card" />;
  const { rank, suit } = face;
  const Suit = SUITS[suit];
  return (
    <span className="card" data-suit={suit} role="img" aria-label={`${RANK_NAMES[rank] ?? rank} of ${suit}`}>
      <span>{rank}</span>
      <Suit fill="currentColor" />
    </span>
  );
}

/** Cards in the order of their dealing, followed by empty places up to `places`. */
export function CardRow({ faces, places = 0 }: { faces: (CardFace | undefined)[]; places?: number }): ReactElement {
  const slots = Array.from({ length: Math.max(faces.length, places) }, (_, slot) => slot);
  return (
    <div className="cards">
      {slots.map((slot) =>
        slot < faces.length ? (
          <PlayingCard key={`${slot} ${faces[slot]?.rank}`} face={faces[slot]} />
        ) : (
          <span key={slot} className="card place" />
        ),
      )}
    </div>
  );
}
