import type { CSSProperties, ReactElement } from "react";
import { formatAmount, type PokerEvent, type PokerSeat, type PokerTableState } from "../../../games/index.js";
import { SUIT_SIGNS } from "../../../games/poker/cards.js";
import { bareAmount } from "../../components/amount.js";
import { Identicon } from "../../components/player-name.js";
import { type CardFace, CardRow } from "../../components/playing-card.js";

const SUITS: Record<string, CardFace["suit"]> = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };
const STATUSES = { playing: undefined, out: undefined, allIn: "All in", folded: "Folded" };

export const seatName = (seat: number): string => `Seat ${seat + 1}`;

const rankOf = (card: string): string => card.charAt(0).replace("T", "10");

/** `Td` -> `10♦`. */
export const printedCard = (card: string): string => rankOf(card) + SUIT_SIGNS[card.charAt(1)];

function faceOf(card: string | undefined): CardFace | undefined {
  const suit = SUITS[card?.[1] ?? ""];
  return card && suit ? { rank: rankOf(card), suit } : undefined;
}

export interface TableViewProps {
  table: PokerTableState;
  history: PokerEvent[];
  holeCards: string[] | undefined;
}

export function TableView({ table, history, holeCards }: TableViewProps): ReactElement {
  const { seats, me, pots, token, running } = table;
  const chairs = seats.map((player, seat) => {
    // Clockwise, with the player's own seat at the bottom.
    const angle = (2 * Math.PI * (seat - (me?.seat ?? 0))) / seats.length;
    return { player, seat, style: { "--x": -Math.sin(angle), "--y": Math.cos(angle) } as CSSProperties };
  });
  return (
    <div className="poker-table">
      <div className="oval felt">
        <section aria-label="Board">
          <CardRow faces={table.board.map(faceOf)} places={5} />
        </section>
        <p>
          {running && <strong>Pot {formatAmount(table.pot, token)}</strong>}
          {running && pots.length > 1 && (
            <span>
              {pots
                .map(({ amount }, index) => `${index === 0 ? "Main" : "side"} ${bareAmount(amount, token)}`)
                .join(", ")}
            </span>
          )}
        </p>
      </div>
      <ol aria-label="Seats">
        {chairs.map(({ player, seat, style }) => (
          <li
            key={seat}
            style={style}
            aria-current={seat === table.turn}
            data-own={player !== undefined && player === me}
          >
            {player ? (
              <Seat table={table} history={history} player={player} holeCards={player === me ? holeCards : undefined} />
            ) : (
              <div className="plate empty">Empty</div>
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}

function Seat({ table, history, player, holeCards }: TableViewProps & { player: PokerSeat }): ReactElement {
  const { seat, status, stack, bet, sittingOut } = player;
  const opened = history
    .filter((event) => event.type === "showdown" || (event.type === "shown" && event.hand === table.hand))
    .flatMap((event) => ("seat" in event && "cards" in event && event.seat === seat ? [event] : []));
  const cards = [0, 1].map((index) => holeCards?.[index] ?? opened.map(({ cards }) => cards[index]).find(Boolean));
  const holdsCards = status !== "out" && table.phase !== "awaitingDeal" && (status !== "folded" || cards.some(Boolean));
  const holding = opened.find((event) => event.type === "showdown")?.holding;
  const note = holding ?? (table.running ? STATUSES[status] : undefined) ?? (sittingOut ? "Sitting out" : undefined);
  return (
    <>
      {holdsCards && (
        <div className="hole" data-folded={status === "folded"}>
          <CardRow faces={cards.map(faceOf)} />
        </div>
      )}
      <div className="plate" title={player.player}>
        <span className="who">
          <Identicon address={player.player} size={10} />
          {seatName(seat)}
          {player === table.me && " (you)"}
        </span>
        <strong>{bareAmount(stack, table.token)}</strong>
        {note && <span className="who">{note}</span>}
        {seat === table.button && (
          <span className="button" role="img" aria-label="has the button">
            D
          </span>
        )}
      </div>
      {bet > 0n && <span className="bet">Bet {bareAmount(bet, table.token)}</span>}
    </>
  );
}
