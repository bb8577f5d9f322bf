import { type CSSProperties, type ReactElement, useId } from "react";
import { type Board, CORPSE } from "../../../games/index.js";
import { Corpse, Sheep } from "./animals.js";

export interface Picking {
  label: string;
  /** Victims are marked as such. Any sheep may be a target or a disguise, which needs no mark. */
  choices: number[];
  victims?: boolean;
  chosen: number | undefined;
  choose(sheep: number): void;
}

export interface FieldProps {
  board: Board;
  /** The sheep to draw as the wolf. */
  wolf?: number | undefined;
  /** Where the wolf lies, once it has been shot. */
  wolfCell?: number | undefined;
  suspects?: number[];
  /** The sheep that has been shot at. */
  target?: number | undefined;
  picking?: Picking | undefined;
}

export function Field({ board, wolf, wolfCell, suspects = [], target, picking }: FieldProps): ReactElement {
  const name = useId();
  const columns = board[0]?.length ?? 1;
  const cells = board.flat().map((cell, index) => {
    const [row, column] = [Math.floor(index / columns), index % columns];
    const style = { "--row": row, "--column": column } as CSSProperties;
    return { cell, index, style, place: `row ${row + 1}, column ${column + 1}` };
  });
  // In the order of their numbers, which a shuffle keeps, so that each walks to its new cell.
  const flock = cells
    .flatMap(({ cell, ...rest }) => (cell === CORPSE || cell === 0 ? [] : { sheep: cell, ...rest }))
    .sort((a, b) => a.sheep - b.sheep);
  return (
    <fieldset
      className="field"
      aria-label={picking?.label ?? "The field"}
      style={{ "--rows": board.length, "--columns": columns } as CSSProperties}
    >
      {cells
        .filter(({ cell }) => cell === CORPSE)
        .map(({ index, style, place }) => (
          <div key={index} className="cell" style={style} role="img" aria-label={`Corpse, ${place}`}>
            <Corpse wolf={index === wolfCell} />
          </div>
        ))}
      {flock.map(({ sheep, style, place }) => {
        const pickable = picking?.choices.includes(sheep) ? picking : undefined;
        const suspect = suspects.includes(sheep);
        const label = [`Sheep ${sheep}`, sheep === wolf && "the wolf", suspect && "suspect", place];
        const described = label.filter(Boolean).join(", ");
        return (
          <div
            key={sheep}
            className="cell pick"
            style={style}
            data-victim={pickable?.victims}
            data-aim={sheep === target}
          >
            {pickable ? (
              <input
                type="radio"
                name={name}
                aria-label={described}
                checked={sheep === pickable.chosen}
                onChange={() => pickable.choose(sheep)}
              />
            ) : (
              <span role="img" aria-label={described} />
            )}
            <Sheep number={sheep} wolf={sheep === wolf} />
            {suspect && <SuspectMark />}
          </div>
        );
      })}
    </fieldset>
  );
}

export function SuspectMark(): ReactElement {
  return (
    <span className="suspect-mark" aria-hidden>
      ?
    </span>
  );
}
