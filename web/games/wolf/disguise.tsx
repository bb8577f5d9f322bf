import { type ReactElement, useState } from "react";
import { type FieldSetup, livingSheep, unshuffledBoard } from "../../../games/index.js";
import { Field } from "./field.js";

export interface Disguise {
  /** Undefined leaves it to chance. */
  chosen: number | undefined;
  choose(sheep: number): void;
}

export function useDisguise({ sheep }: FieldSetup): Disguise {
  const [chosen, choose] = useState<number>();
  return { chosen: chosen !== undefined && chosen <= sheep ? chosen : undefined, choose };
}

export function DisguisePicker({ field, disguise }: { field: FieldSetup; disguise: Disguise }): ReactElement {
  const board = unshuffledBoard(field);
  const picking = { ...disguise, label: "The sheep that your wolf hides as", choices: livingSheep(board) };
  return <Field board={board} wolf={disguise.chosen} picking={picking} />;
}
