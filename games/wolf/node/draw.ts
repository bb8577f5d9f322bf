import type { Terminal } from "../../common/node/terminal.js";
import { type Cell, CORPSE } from "../rules.js";
import type { WolfMatch } from "../state.js";

type View = Pick<WolfMatch, "board" | "role" | "myWolf" | "victims" | "suspects" | "hunts">;

/** The field and its key. Each mark is a character as well as a colour, so that it reads without one. */
export function drawField(terminal: Terminal, { board, role, myWolf, victims, suspects, hunts }: View): string {
  const round = hunts.at(-1)?.rounds.at(-1);
  const draw = (cell: Cell, row: number, column: number): string => {
    if (cell === 0) return terminal.style("dim", "   · ");
    if (cell === CORPSE) {
      const fresh = round?.victim && round.board[row]?.[column] === round.victim;
      return fresh ? terminal.style(["bold", "red"], "   X!") : terminal.style("red", "   X ");
    }
    const number = String(cell).padStart(4);
    if (role === "wolf" && cell === myWolf) return terminal.style(["bold", "cyan"], `${number}W`);
    if (victims.includes(cell)) return terminal.style(["bold", "green"], `${number}*`);
    return role !== "wolf" && suspects.includes(cell) ? terminal.style(["bold", "yellow"], `${number}?`) : `${number} `;
  };
  const edge = "─".repeat(5 * (board[0]?.length ?? 0) + 1);
  const rows = board.map((cells, row) => `│${cells.map((cell, column) => draw(cell, row, column)).join("")} │`);
  // The first round's suspects are the whole flock.
  const suspected = round && round !== hunts.at(-1)?.rounds[0] ? `\nThe shepherd suspects ${suspects.join(", ")}.` : "";
  const key =
    role === "wolf"
      ? `W you   * in reach   X corpse${suspected}`
      : `? could be the wolf   X corpse${round?.victim ? "   X! just killed" : ""}`;
  return [`┌${edge}┐`, ...rows, `└${edge}┘`, terminal.style("dim", key)].join("\n");
}
