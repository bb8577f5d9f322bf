import type { Terminal } from "../../common/node/terminal.js";
import { type Cell, CORPSE } from "../rules.js";
import type { WolfMatch } from "../state.js";

type View = Pick<WolfMatch, "board" | "role" | "myWolf" | "victims" | "suspects">;

/** The field and its key. Each mark is a character as well as a colour, so that it reads without one. */
export function drawField(terminal: Terminal, { board, role, myWolf, victims, suspects }: View): string {
  const draw = (cell: Cell): string => {
    if (cell === CORPSE) return terminal.style("red", "   X ");
    if (cell === 0) return terminal.style("dim", "   · ");
    const number = String(cell).padStart(4);
    if (role !== "wolf")
      return suspects.includes(cell) ? terminal.style(["bold", "yellow"], `${number}?`) : `${number} `;
    if (cell === myWolf) return terminal.style(["bold", "cyan"], `${number}W`);
    return victims.includes(cell) ? terminal.style(["bold", "green"], `${number}*`) : `${number} `;
  };
  const edge = "─".repeat(5 * (board[0]?.length ?? 0) + 1);
  const key = role === "wolf" ? "W you   * in reach   X corpse" : "? could be the wolf   X corpse";
  const rows = board.map((cells) => `│${cells.map(draw).join("")} │`);
  return [`┌${edge}┐`, ...rows, `└${edge}┘`, terminal.style("dim", key)].join("\n");
}
