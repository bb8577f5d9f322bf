// The local chain's bots. Each plays one game and leaves, so a rematch needs to know that its opponent was one.
import { readLocalStorageValue } from "@mantine/hooks";
import { homeService } from "./site.js";

const BOTS = "sheepskin.v1.bots";
const REMEMBERED = 100;

const knownBots = (): string[] => readLocalStorageValue<string[]>({ key: BOTS, defaultValue: [] });

export async function requestBot(game: string, id: bigint): Promise<void> {
  const { address } = (await homeService.call(`v1/games/${game}/bots`, { id })) as { address: string };
  localStorage.setItem(BOTS, JSON.stringify([address, ...knownBots()].slice(0, REMEMBERED)));
}

export function isBot(address: string | undefined): boolean {
  return address !== undefined && knownBots().includes(address);
}
