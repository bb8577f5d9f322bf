// What a game client's reads cost on a busy chain, behind a node that is 30 ms away.
import { VoidSigner } from "ethers";
import { type ClientOptions, RpsClient, WolfClient } from "../../games/index.js";
import { busyChain } from "./reads/busy-chain.js";
import { DistantNode } from "./reads/distant-node.js";
import type { Figures } from "./suites.js";
import { rounded, timed } from "./timing.js";

/** Makes a fresh client, and gives the read that it is to repeat. */
type Reader = (options: ClientOptions) => () => Promise<unknown>;

const LOG_CAPS = [10_000, 500, 10];

const withRps =
  (read: (client: RpsClient) => Promise<unknown>): Reader =>
  (options) => {
    const client = new RpsClient(options);
    return () => read(client);
  };

const READERS: Record<string, Reader> = {
  game: withRps((client) => client.game(1n)),
  unfinished: withRps((client) => client.unfinished()),
  openGames: withRps((client) => client.openGames()),
  lobby: withRps((client) =>
    Promise.all([client.unfinished(), client.gamesOf(), client.invitations(), client.openGames()]),
  ),
  searchByName: withRps((client) => client.search("player 1234")),
};

const wolfMatch: Reader = (options) => {
  const client = new WolfClient(options);
  return () => client.game(1n);
};

export default async function reads(): Promise<Figures> {
  const { chain, player } = await busyChain();
  const server = await chain.listen(0);
  const figures: Figures = {};

  /** The first read is that of a player who has just arrived, and the second that of each later block. */
  async function measure(name: string, reader: Reader, looks: string[], logCap?: number): Promise<void> {
    const node = new DistantNode(server.url, logCap);
    const read = timed(reader({ ...player, signer: new VoidSigner(player.signer.address, node) }));
    for (const look of looks) {
      await chain.mine();
      node.requests = 0;
      figures[`${name}.${look}Ms`] = rounded(await read());
      figures[`${name}.${look}Requests`] = node.requests;
    }
  }

  for (const [name, reader] of Object.entries({ ...READERS, wolfMatch }))
    await measure(name, reader, ["first", "next"]);
  for (const cap of LOG_CAPS) await measure(`wolfMatch.logCap${cap}`, wolfMatch, ["first"], cap);
  const allEvents: Reader = (options) => () => new WolfClient(options).events({});
  for (const cap of LOG_CAPS.slice(0, 2)) await measure(`allEvents.logCap${cap}`, allEvents, ["first"], cap);
  await server.close();
  return figures;
}
