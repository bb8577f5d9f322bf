// `sheepskin play poker`: finding a table, and leaving it with the chips.
import { InputError, RuleError, SheepskinError } from "../../../prover/errors.js";
import { formatAmount, parseAmount } from "../../common/amounts.js";
import type { PlayContext } from "../../common/node/game.js";
import type { Choice } from "../../common/node/terminal.js";
import { PokerClient } from "../client.js";
import type { PokerTableState } from "../state.js";
import { MAX_SEATS } from "../table.js";
import { LOCAL_TERMS } from "./local-table.js";
import { TableSession } from "./table-session.js";
import { describeTable, parseChips } from "./table-text.js";

const BIG_BLINDS_TO_SIT = 100n;

export interface PokerOutcome {
  table?: bigint;
  hands: number;
  /** In the token's smallest unit. */
  cashedOut: bigint;
  /** Wei: change from fees, and any share of a bond. */
  withdrawn: bigint;
}

export async function playPoker(context: PlayContext): Promise<PokerOutcome> {
  const { terminal, flags, requestBot } = context;
  const wanted = countFlag(context, "table", 1, Number.MAX_SAFE_INTEGER);
  const maxHands = countFlag(context, "hands", 1, Number.MAX_SAFE_INTEGER);
  const bots = countFlag(context, "bots", 0, MAX_SEATS - 1) ?? 0;
  if (wanted && flags.open) throw new InputError("Give only one of --table and --open.");
  if (bots > 0 && !requestBot) throw new InputError("Bots play only on the local chain that `npm start` runs.");

  const client = new PokerClient(context);
  await client.settle(terminal.signal);
  let table = await pickUp(context, client, wanted);
  if (!table) {
    const id = wanted ? BigInt(wanted) : await (flags.open ? openTable : chooseTable)(context, client);
    if (id === undefined) return { hands: 0, cashedOut: 0n, withdrawn: await withdrawCredit(context, client) };
    table = await client.table(id);
    await sitDown(context, client, table, bots);
  }

  const hands = await new TableSession(context, client, table, maxHands).run();
  const cashedOut = await cashOut(context, client, table);
  return { table: table.id, hands, cashedOut, withdrawn: await withdrawCredit(context, client) };
}

/** The same command, run again after a crash, must return to its seat and not buy another. */
async function pickUp(
  context: PlayContext,
  client: PokerClient,
  wanted: number | undefined,
): Promise<PokerTableState | undefined> {
  const seated: PokerTableState[] = [];
  for (const table of await client.myTables()) {
    if (table.me && table.phase !== "closed") seated.push(table);
    else await cashOut(context, client, table);
  }
  const table = seated.find(({ id }) => wanted === undefined || id === BigInt(wanted));
  for (const { id } of seated.filter((other) => other !== table)) {
    context.terminal.say(`You also have a seat at table ${id}. Return to it with --table ${id}.`);
  }
  if (table) context.terminal.say(`Back at table ${table.id}.`);
  return table;
}

async function chooseTable(context: PlayContext, client: PokerClient): Promise<bigint | undefined> {
  const joinable = (await client.tables()).filter(({ phase, seats }) => phase !== "closed" && hasRoom(seats));
  const choices: Choice<() => Promise<bigint | undefined>>[] = [
    ...joinable.map((table) => ({ label: describeTable(table, client.playChips), value: async () => table.id })),
    { label: "Open a table", value: () => openTable(context, client) },
    { label: "Quit", value: async () => undefined },
  ];
  return (await context.terminal.choose("Where do you sit?", choices, { initial: "1" }))();
}

/** A newcomer to a full table may get the seat of someone who has long sat out. */
function hasRoom(seats: PokerTableState["seats"]): boolean {
  return seats.some((seat) => !seat || seat.sittingOut);
}

async function openTable(context: PlayContext, client: PokerClient): Promise<bigint> {
  const { terminal, flags } = context;
  const seats = countFlag(context, "seats", 2, MAX_SEATS) ?? LOCAL_TERMS.seats;
  const address = flags.token ?? client.playChips ?? (await terminal.ask("The token's address:", String));
  const token = await client.token(String(address).trim());
  const parse = (text: string): bigint => parseChips(text, token, 2n);
  const initial = token.address === client.playChips ? formatAmount(LOCAL_TERMS.bigBlind, token) : "";
  const bigBlind =
    typeof flags.bigBlind === "string" ? parse(flags.bigBlind) : await terminal.ask("Big blind:", parse, { initial });
  const buyIn = typeof flags.buyIn === "string" ? parseChips(flags.buyIn, token) : BIG_BLINDS_TO_SIT * bigBlind;
  const id = await client.createTable({ token: token.address, seats, bigBlind, buyIn });
  terminal.say(`Table ${id} is open. Others join with: sheepskin play poker --table ${id}`);
  return id;
}

async function sitDown(context: PlayContext, client: PokerClient, table: PokerTableState, bots: number): Promise<void> {
  const { terminal, flags, requestBot } = context;
  const { id, token, buyIn, seats } = table;
  if (table.phase === "closed") throw new RuleError(`Table ${id} has closed.`);
  if (!hasRoom(seats)) throw new RuleError(`Every seat at table ${id} is taken.`);
  if (bots > 0 && bots >= seats.filter((seat) => !seat).length) {
    throw new RuleError(`Table ${id} has no room for you and ${bots === 1 ? "a bot" : `${bots} bots`}.`);
  }
  terminal.say(describeTable(table, client.playChips));
  const initial = formatAmount(buyIn, token);
  const amount =
    typeof flags.buyIn === "string"
      ? parseAmount(flags.buyIn, token)
      : await terminal.ask("Buy in for:", (text) => parseChips(text, token, buyIn), { initial });
  await client.buyIn(id, amount);
  for (let bot = 0; bot < bots; bot++) await requestBot?.(id);
}

async function cashOut({ terminal }: PlayContext, client: PokerClient, table: PokerTableState): Promise<bigint> {
  const { id, token } = table;
  const chips = await client.leave(id);
  if (chips === undefined) {
    throw new SheepskinError(
      "left",
      `You left in the middle of a hand at table ${id}, so your clock will check or fold for you. ` +
        "Run `sheepskin play poker` again to play on, or to take your chips.",
    );
  }
  terminal.say(`You leave table ${id} with ${formatAmount(chips, token)}.`);
  return chips;
}

async function withdrawCredit({ terminal }: PlayContext, client: PokerClient): Promise<bigint> {
  const amount = await client.dealer.withdraw();
  if (amount > 0n) terminal.say(`Withdrew ${formatAmount(amount)}.`);
  return amount;
}

function countFlag({ flags }: PlayContext, name: string, least: number, most: number): number | undefined {
  const text = flags[name];
  if (typeof text !== "string") return undefined;
  if (/^\d+$/.test(text.trim()) && Number(text) >= least && Number(text) <= most) return Number(text);
  const range = most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `from ${least} to ${most}`;
  throw new InputError(`--${name} must be a whole number, ${range}.`);
}
