import { type ReactElement, type ReactNode, useId, useState } from "react";
import { MOVES, type Move } from "../../../games/index.js";
import { InputError } from "../../../prover/errors.js";

const DRAWINGS: Record<Move | "sealed", ReactNode> = {
  rock: (
    <>
      <path d="M7 40l7-19 17-10 19 7 8 20-7 14-30 2z" fill="#8d9096" />
      <path d="M14 21l17-10 19 7-9 12-18 2z" fill="#b9bcc2" />
      <path d="M41 30l9-12 8 20-7 14-13 1z" fill="#6d7076" />
    </>
  ),
  paper: (
    <g transform="rotate(-6 32 32)">
      <path d="M14 7h25l12 12v38H14z" fill="#fffdf7" stroke="#b5ad99" strokeWidth={1.5} />
      <path d="M39 7v12h12z" fill="#e3dcc9" stroke="#b5ad99" strokeWidth={1.5} />
      <path d="M21 21h11M21 30h23M21 38h23M21 46h15" stroke="#7fa3d1" strokeWidth={2.2} />
    </g>
  ),
  scissors: (
    <>
      <path d="M47 5q2 10-3 17L27 43l-4-4z" fill="#8d9096" />
      <path d="M17 5q-2 10 3 17l17 21 4-4z" fill="#b9bcc2" />
      <g fill="none" stroke="#d9573f" strokeWidth={4.5}>
        <circle cx={19} cy={49} r={8} />
        <circle cx={45} cy={49} r={8} />
      </g>
      <circle cx={32} cy={31} r={2} fill="#4d5055" />
    </>
  ),
  sealed: (
    <>
      <rect x={6} y={15} width={52} height={36} rx={4} fill="#e9d8ae" />
      <path d="M8 18l24 19 24-19" fill="none" stroke="#b89f66" strokeWidth={2} />
      <circle cx={32} cy={36} r={8} fill="#b23a34" />
      <circle cx={32} cy={36} r={4.5} fill="none" stroke="#e58b84" strokeWidth={1.2} />
    </>
  ),
};

/** A sealed envelope without a move. */
export function MoveArt({ move }: { move: Move | undefined }): ReactElement {
  return (
    <svg
      key={move}
      className="move-art"
      viewBox="0 0 64 64"
      strokeLinecap="round"
      strokeLinejoin="round"
      aria-hidden="true"
    >
      {DRAWINGS[move ?? "sealed"]}
    </svg>
  );
}

export interface MoveChoice {
  move: Move | undefined;
  choose(move: Move): void;
  /** Throws until the player has chosen. A default would tell the opponent what to expect. */
  read(): Move;
}

export function useMoveChoice(): MoveChoice {
  const [move, choose] = useState<Move>();
  const read = (): Move => {
    if (!move) throw new InputError("Choose rock, paper or scissors first.");
    return move;
  };
  return { move, choose, read };
}

export function MovePicker({ choice, small }: { choice: MoveChoice; small?: boolean }): ReactElement {
  const name = useId();
  return (
    <div className="move-picker" role="radiogroup" aria-label="Your move" data-small={small}>
      {MOVES.map((move) => (
        <label key={move} className="pick">
          <input type="radio" name={name} checked={move === choice.move} onChange={() => choice.choose(move)} />
          <MoveArt move={move} />
          {move}
        </label>
      ))}
    </div>
  );
}
