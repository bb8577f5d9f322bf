// Three players do anything in any order, in several games at once, and the books are checked after every step.
import fc from "fast-check";
import { expect } from "vitest";
import { ContractError, type Duel, MOVES, type RpsClient, type WolfClient, wolfBot } from "../../../games/index.js";
import { type DuelTable, STAKE } from "../../support/duels.js";

type Client = RpsClient | WolfClient;

/** Clocks run 600 or 1,000 seconds, so none ever stands near its deadline, however slow the machine. */
const [WAIT, EXPIRES_IN] = [400, 1000];

const weighted = (weights: Record<string, number>) =>
  fc.constantFrom(...Object.entries(weights).flatMap(([kind, weight]) => Array<string>(weight).fill(kind)));
const action = fc.noBias(
  fc.record({
    kind: weighted({ create: 3, seek: 1, join: 5, move: 9, wait: 2, cancel: 1, claim: 2, withdraw: 1 }),
    who: fc.nat(2),
    pick: fc.nat(999),
  }),
);
type Action = typeof action extends fc.Arbitrary<infer T> ? T : never;

const move = (client: Client, id: bigint) => (client as WolfClient).advance(id, wolfBot);

/** What the rules owe the viewer of a game that is over. */
const payout = ({ outcome, stake }: Duel) => (outcome === "win" ? 2n * stake : outcome === "loss" ? 0n : stake);

/** Returns every status that a game was seen in, and "won alone" if a lone exit came to a forfeit. */
export async function checkSolvency(table: DuelTable, game: "rps" | "wolf", size: { runs: number; steps: number }) {
  const { chain } = table;
  const restore = await chain.snapshot();
  const seen = new Set<string>();

  async function run(actions: Action[]) {
    await restore();
    // Ahead of the computer's clock, which offers would otherwise go by.
    await chain.advanceTime(3600);
    const players: Client[] = [1, 2, 3].map((account) => table[game](account));
    const withdrawn = players.map(() => 0n);
    const allGames = (player: Client): Promise<Duel[]> => player.recentGames({ limit: 999 });

    async function act({ kind, who, pick }: Action) {
      const player = players[who]!;
      const bet = { move: MOVES[pick % 3]!, stake: STAKE * BigInt(1 + (pick % 2)), expiresIn: EXPIRES_IN };
      const games = await allGames(player);
      const suits = { join: "canJoin", cancel: "canCancel", claim: "canClaim" }[kind] as keyof Duel | undefined;
      const apt = games.filter((each) => (suits ? each[suits] : each.opponent && !each.over));
      // With no game that suits, the call goes to one that does not.
      const id = (apt[pick % apt.length] ?? games[pick % games.length])?.id ?? 1n;
      if (kind === "wait") await chain.advanceTime(WAIT);
      else if (kind === "withdraw") withdrawn[who]! += await player.withdraw();
      else if (kind === "cancel") await player.cancel(id);
      else if (kind === "claim") await player.claimTimeout(id);
      else if (kind === "join") await player.join(id, (game === "rps" ? bet.move : undefined) as never);
      else if (kind === "move") await moveSome(id, 1 + (pick % 4));
      else if (kind === "seek" && "findMatch" in player) await player.findMatch(bet);
      else {
        const invited = pick % 5 === 0 ? players[(who + 1) % 3]!.player : undefined;
        await player.create({
          ...bet,
          invited,
          rows: 1,
          columns: 2 + (pick % 2),
          firstRole: who ? "wolf" : "shepherd",
        });
      }
    }

    async function moveSome(id: bigint, count: number) {
      const { players: seated } = await players[0]!.game(id);
      const both = players.filter(({ player }) => seated.includes(player));
      for (let turn = 0; turn < count; turn++) if (both[1]) await move(both[(count + turn) % 2]!, id);
    }

    /** Each player's credit follows from their games alone, and the balance is exactly the credits and the stakes. */
    async function checkBooks() {
      let owed = 0n;
      for (const [index, player] of players.entries()) {
        const own = (await allGames(player)).filter(({ seat }) => seat !== undefined);
        const earned = own.reduce((sum, each) => sum + (each.over ? payout(each) : 0n), 0n);
        const credit = await player.credit();
        expect(credit + withdrawn[index]!).toBe(earned);
        owed += own.reduce((sum, each) => sum + (each.over ? 0n : each.stake), credit);
        for (const { status } of own) seen.add(status);
      }
      expect(await chain.provider.getBalance(players[0]!.deployed.address)).toBe(owed);
    }

    /** Everyone else falls silent for good. Unless their time was up already, the player loses only by being outplayed. */
    async function checkExit(who: number) {
      const back = await chain.snapshot();
      const player: Client = table[game](who + 1);
      let due = await player.credit();
      const games: Duel[] = await player.unfinished();
      for (const { id } of games) while (await move(player, id));
      await chain.advanceTime(EXPIRES_IN + 1);
      for (const { id, canClaim: wasLate, status } of games) {
        const playedOut = (await player.game(id)).over;
        if (!playedOut) await player.claimTimeout(id);
        const end = await player.game(id);
        if (status === "waiting") expect(end.status).toBe("cancelled");
        else if (!wasLate && !playedOut) {
          expect(end.outcome).toBe("win");
          seen.add("won alone");
        }
        due += payout(end);
      }
      const vault = "0x000000000000000000000000000000000000bEEF";
      await player.withdraw(vault);
      expect(await chain.provider.getBalance(vault)).toBe(due);
      expect((await allGames(player)).filter(({ seat, over }) => seat !== undefined && !over)).toEqual([]);
      await back();
    }

    for (const [step, next] of actions.entries()) {
      await act(next).catch((error) => {
        if (!(error instanceof ContractError)) throw error;
      });
      await checkBooks();
      await checkExit(step % 3);
    }
  }

  const actions = fc.array(action, { minLength: size.steps, maxLength: size.steps });
  await fc.assert(fc.asyncProperty(actions, run), { numRuns: size.runs, endOnFailure: true });
  await restore();
  return seen;
}
