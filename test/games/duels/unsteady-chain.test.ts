// Once a stake is down, a client that loses track of its game forfeits it. None of these may make it lose track.
import { JsonRpcSigner, Wallet } from "ethers";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { deployDuelsWithoutProofs, refusal, STAKE } from "../../support/duels.js";

const table = await deployDuelsWithoutProofs();
const { chain } = table;
const wallet = Wallet.createRandom(chain.provider);
await chain.accounts[0].sendTransaction({ to: wallet.address, value: 100n * STAKE });
beforeEach(await chain.snapshot());
afterEach(() => void vi.restoreAllMocks());

const [bob, eve] = [table.rps(2), table.rps(3)];
const bet = { move: "rock", stake: STAKE } as const;
const dropped = () => Object.assign(new Error("socket hang up"), { code: "ECONNRESET" });

/** Puts `answer` in the place of the RPC server's next answer to `method`. */
function once(method: string, answer: (ask: () => Promise<unknown>) => Promise<unknown>) {
  const send = chain.provider.send.bind(chain.provider);
  const spy = vi.spyOn(chain.provider, "send").mockImplementation((name, params) => {
    if (name !== method) return send(name, params);
    spy.mockRestore();
    return answer(() => send(name, params));
  });
}

test("a rematch that the opponent joins while making an earlier offer is the one to play", async () => {
  const signer = new JsonRpcSigner(chain.provider, chain.accounts[1].address);
  const ann = table.rps(1, { signer });
  await bob.join(await ann.create(bet), "rock");
  await Promise.all([ann.reveal(1n), bob.reveal(1n)]);
  vi.spyOn(signer, "sendTransaction").mockImplementationOnce(async (offer) => {
    await bob.create({ ...bet, invited: ann.player });
    const response = await signer.sendTransaction(offer);
    await bob.join(3n, "paper");
    return response;
  });
  expect(await ann.playAgain(1n, "rock")).toBe(3n);
  expect(await ann.unfinished()).toMatchObject([{ id: 3n, mustReveal: true }]);
});

test.each([
  ["says that its nonce is spent", () => Object.assign(new Error("nonce too low"), { code: "NONCE_EXPIRED" })],
  ["hangs up", dropped],
])("a stake is made once when the server takes the transaction and then %s", async (_, failure) => {
  once("eth_sendRawTransaction", (ask) => ask().then(() => Promise.reject(failure())));
  expect(await table.rps(1, { signer: wallet }).create(bet)).toBe(1n);
  expect(await bob.contract.gameCount()).toBe(1n);
});

test("a stake is not reported as failed when the connection drops before its receipt", async () => {
  once("eth_getTransactionReceipt", () => Promise.reject(dropped()));
  expect(await table.rps(1, { signer: wallet }).create(bet)).toBe(1n);
});

test.each([
  ["fails", () => Promise.reject(dropped())],
  ["is of a block before the join", (earlier: unknown) => Promise.resolve(earlier)],
])("a game is finished though the first look at it %s", async (_, answer) => {
  const ann = table.rps(1);
  await bob.create({ ...bet, move: "scissors" });
  const earlier = await bob.head();
  await ann.join(1n, "rock");
  await bob.reveal(1n);
  once("eth_getBlockByNumber", () => answer(earlier));
  const onError = vi.fn();
  expect(await ann.finish(1n, { onError })).toMatchObject({ outcome: "win" });
  expect(onError).toHaveBeenCalledOnce();
});

/** Ann's next transaction is mined, undone, and mined again after whatever `first` does. */
async function reorder(sit: (ann: typeof bob) => Promise<unknown>, first: () => Promise<unknown>) {
  const ann = table.rps(1, { signer: wallet });
  const undo = await chain.snapshot();
  const requests = vi.spyOn(chain.provider, "send");
  await sit(ann);
  const [, signed] = requests.mock.calls.find(([method]) => method === "eth_sendRawTransaction")!;
  await undo();
  await first();
  await chain.provider.send("eth_sendRawTransaction", signed).catch(() => "It is mined even if it reverts.");
  return ann;
}

test("a game that a reorg gives another id is followed there", async () => {
  const ann = await reorder(
    (ann) => ann.create(bet),
    () => eve.create(bet),
  );
  await bob.join(2n, "scissors");
  await bob.reveal(2n);
  expect(await ann.finish(1n)).toMatchObject({ id: 2n, outcome: "win" });
});

test("a seat that a reorg gives to someone else is not waited for, nor one that was never taken", async () => {
  await bob.create(bet);
  const ann = await reorder(
    (ann) => ann.join(1n, "rock"),
    () => eve.join(1n, "rock"),
  );
  expect(await refusal(ann.finish(1n))).toBe("broken_rule: You have no seat in game 1.");
  expect(await refusal(table.rps(4).finish(1n))).toBe("broken_rule: You have no seat in game 1.");
  expect(await refusal(ann.finish(9n))).toBe("NoSuchGame: There is no game 9.");
});
