import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { type Contract, parseEther, parseUnits, toQuantity, Wallet } from "ethers";
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { connectRpc, pause } from "../../../../games/common/chain.js";
import { ContractClient } from "../../../../games/common/contract-client.js";
import { secretCommitment } from "../../../../games/common/keeper-value.js";
import type { DutyFinder } from "../../../../games/common/node/keeper/duty.js";
import { type KeeperOptions, startKeeper } from "../../../../games/common/node/keeper/keeper.js";
import { MemorySecretStore } from "../../../../games/common/secret-store.js";
import { localWallet } from "../../../../prover/deployment/local-chain.js";
import { startChain, type TestChain } from "../../../support/chain.js";
import { recordOf } from "../../../support/deployment.js";

const KEEPER = localWallet(18).address;

let chain: TestChain;
let oracle: Contract;
let base: KeeperOptions;
let log: string[];
let shutdown: AbortController;

beforeEach(async () => {
  chain = await startChain();
  oracle = await chain.deploy("Oracle", KEEPER);
  log = [];
  shutdown = new AbortController();
  base = {
    deployment: await recordOf({ Oracle: oracle }),
    signer: localWallet(18, chain.provider),
    store: new MemorySecretStore(),
    provers: () => Promise.reject(new Error("The oracle takes no proofs")),
    signal: shutdown.signal,
    log: (message) => log.push(message),
  };
});
afterEach(() => shutdown.abort());

const answering =
  (contract: Contract): DutyFinder =>
  async ({ at, seedOf }) =>
    [...(await contract.requests!(at)).entries()]
      .filter(([, request]) => !request.answered)
      .map(([id, { requestBlock }]) => ({
        name: `answer ${id}`,
        after: Number(requestBlock),
        prepare: async () =>
          contract.answer!.populateTransaction(id, await seedOf("oracle", BigInt(id), Number(requestBlock))),
      }));

function start(changes: Partial<KeeperOptions> = {}, duties = answering) {
  const options = { ...base, ...changes };
  const client = new ContractClient<Contract>("Oracle", options);
  return startKeeper(client, options, duties(client.contract));
}

const ask = (count = 1) =>
  chain.inOneBlock(async () => {
    for (let made = 0; made < count; made++) await oracle.ask!({ value: parseEther("0.001") });
  });
const answered = async () => (await oracle.requests!()).map((request: any) => request.answered);
const until = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 25 });
const allAnswered = () => until(async () => expect(await answered()).not.toContain(false));
const nonce = (block = "latest") => chain.provider.getTransactionCount(KEEPER, block);
const automine = (on: boolean) => chain.provider.send("evm_setAutomine", [on]);
const pending = async () => (await chain.provider.send("eth_getBlockByNumber", ["pending", true])).transactions;

/** Commits the secret and leaves `count` requests open, with no keeper running. The commitment used nonce 0. */
async function openRequests(count: number) {
  await (await start()).stop();
  await ask(count);
}

describe("the secret", () => {
  it("is stored before it is committed, and is the same after a restart", async () => {
    const add = base.store.add.bind(base.store);
    base.store.add = async (record) => {
      expect(await nonce("pending")).toBe(0);
      return add(record);
    };
    const first = await start();
    const secret = await first.secret();
    expect(await oracle.secretCommitment!()).toBe(secretCommitment(secret));
    await first.stop();
    expect(await (await start()).secret()).toBe(secret);
    expect(await nonce()).toBe(1);
  });

  it("opens from a stored version-1 record", async () => {
    await oracle.connect(base.signer).getFunction("commitSecret")(secretCommitment(5n));
    const name = "oracle-19065150524771031435284970883882288895168425523179566388456001105768498065277";
    await base.store.add({ deployment: base.deployment.contracts.Oracle!.blockHash, name, secret: { secret: "5" } });
    expect(await (await start()).secret()).toBe(5n);
  });

  it("is never replaced just because this store lacks it", async () => {
    await openRequests(0);
    await expect(start({ store: new MemorySecretStore() })).rejects.toThrow(/not in this store.*--replace-secret/);
    expect(await nonce()).toBe(1);
  });

  it("is replaced on request, but only once what is open has been answered", async () => {
    await openRequests(1);
    const old = await oracle.secretCommitment!();
    const refusal = await chain.revertOf(oracle.connect(base.signer).getFunction("commitSecret")(1));
    expect(refusal.name).toBe("SecretInUse");
    const keeper = await start({ replaceSecret: true });
    await until(async () => expect(await oracle.secretCommitment!()).not.toBe(old));
    await until(() => expect(log.slice(-2)).toEqual(["answer 0", "commit to a new secret"]));
    expect(secretCommitment(await keeper.secret())).toBe(await oracle.secretCommitment!());
  });

  it("is not committed from the wrong account, or from an empty one", async () => {
    await expect(start({ signer: localWallet(3, chain.provider) })).rejects.toThrow(`account is ${KEEPER}`);
    await chain.provider.send("hardhat_setBalance", [KEEPER, "0x0"]);
    await expect(start()).rejects.toThrow("has no ETH for gas");
  });
});

describe("a keeper", () => {
  it("prepares nothing until the request is confirmed", async () => {
    await openRequests(1);
    const seen: number[] = [];
    const watched = (contract: Contract): DutyFinder => {
      return (view) => {
        seen.push(view.head.number);
        return answering(contract)(view);
      };
    };
    await start({ confirmations: 3 }, watched);
    await chain.mine(2);
    const head = await chain.provider.getBlockNumber();
    await until(() => expect(seen.filter((number) => number === head).length).toBeGreaterThan(1));
    expect(await answered()).toEqual([false]);
    await chain.mine();
    await allAnswered();
  });

  it("waits for what a killed run left in flight, and does not send it again", async () => {
    await openRequests(3);
    await automine(false);
    const killed = await start();
    await until(async () => expect(await nonce("pending")).toBe(4));
    await killed.stop();
    await start();
    await pause(300);
    expect(await nonce("pending")).toBe(4);
    await chain.mine();
    await automine(true);
    await ask();
    await allAnswered();
    expect(await nonce()).toBe(5);
  });

  it("answers each request once when a second copy runs by mistake", async () => {
    await openRequests(8);
    await Promise.all([start(), start({ signer: localWallet(18, chain.provider) })]);
    await allAnswered();
    expect(await nonce()).toBe(9);
  });

  it("is not held up by a duty that the contract refuses", async () => {
    await openRequests(2);
    const withBadFirst = (contract: Contract): DutyFinder => {
      const bad = { name: "answer wrongly", prepare: () => contract.answer!.populateTransaction(0, 1) };
      return async (view) => [bad, ...(await answering(contract)(view))];
    };
    await start({}, withBadFirst);
    await allAnswered();
    expect(log).toContain("could not answer wrongly: The contract refused: WrongSeed().");
    expect(await nonce()).toBe(3);
  });

  it("refills its account from its fees", async () => {
    await openRequests(20);
    const float = parseEther("0.001");
    await chain.provider.send("hardhat_setBalance", [KEEPER, toQuantity(float)]);
    await start();
    await allAnswered();
    expect(log).toContain("collect fees");
    expect((await chain.provider.getBalance(KEEPER)) + (await oracle.creditOf!(KEEPER))).toBeGreaterThan(float);
  });
});

describe("a stuck transaction", () => {
  it("is sent again at a higher fee", async () => {
    await openRequests(1);
    await automine(false);
    await start({ stuckAfterMs: 200 });
    await until(async () => expect(await pending()).toHaveLength(1));
    const [first] = await pending();
    await until(async () => expect((await pending())[0].hash).not.toBe(first.hash));
    const [second] = await pending();
    expect([second.nonce, second.input]).toEqual([first.nonce, first.input]);
    expect(BigInt(second.maxPriorityFeePerGas)).toBeGreaterThan(BigInt(first.maxPriorityFeePerGas));
    await chain.mine();
    expect(await answered()).toEqual([true]);
  });

  it("is sent again when the node has dropped it", async () => {
    await openRequests(1);
    await automine(false);
    await start({ stuckAfterMs: 400 });
    await until(async () => expect(await pending()).toHaveLength(1));
    await chain.provider.send("hardhat_dropTransaction", [(await pending())[0].hash]);
    await automine(true);
    await allAnswered();
    expect(await nonce()).toBe(2);
  });

  it("from before a restart is outbid, though its fee is unknown", async () => {
    await openRequests(1);
    await automine(false);
    const tip = parseUnits("4", "gwei");
    const fees = { maxFeePerGas: 2n * tip, maxPriorityFeePerGas: tip };
    const stuck = await base.signer.sendTransaction({ to: Wallet.createRandom().address, value: 1, ...fees });
    await start({ stuckAfterMs: 50 });
    await until(async () => expect(await chain.provider.getTransaction(stuck.hash)).toBeNull());
    await chain.mine();
    await automine(true);
    await allAnswered();
  });
});

describe("after a reorg", () => {
  it("a request that moved to another block is answered for that block", async () => {
    await openRequests(0);
    const reorganize = await chain.snapshot();
    await ask();
    await start({ stuckAfterMs: 200 });
    await allAnswered();
    await reorganize();
    await chain.mine();
    await ask();
    await until(async () => expect(await answered()).toEqual([true]));
    await until(() => expect(log.filter((line) => line === "answer 0")).toHaveLength(2));
  });

  it("an answer that was undone is sent again", async () => {
    await openRequests(1);
    const reorganize = await chain.snapshot();
    await start({ stuckAfterMs: 200 });
    await allAnswered();
    await reorganize();
    await allAnswered();
    expect(await nonce()).toBe(2);
  });
});

describe("over a bad connection", () => {
  /** The chain behind a proxy that cuts the connection before or after passing a request on, or goes silent. */
  async function behindProxy(cut: (method: string) => "before" | "after" | "silent" | undefined, timeoutMs?: number) {
    const node = await chain.listen(0);
    const proxy = createServer(async (request, response) => {
      const body = await text(request);
      const when = cut(JSON.parse(body).method);
      if (when === "silent") return;
      const headers = { "content-type": "application/json" };
      const answer = when === "before" ? "" : await (await fetch(node.url, { method: "POST", headers, body })).text();
      if (when) request.socket.destroy();
      else response.end(answer);
    }).listen(0, "127.0.0.1");
    await once(proxy, "listening");
    const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/key`;
    const signer = localWallet(18, await vi.waitFor(() => connectRpc(url, timeoutMs), { timeout: 60_000 }));
    return { signer, close: () => Promise.all([proxy.close().closeAllConnections(), node.close()]) };
  }

  it("it sits out an outage, and keeps the URL out of its log", async () => {
    let down = false;
    const { signer, close } = await behindProxy(() => (down ? "before" : undefined));
    const keeper = await start({ signer });
    onTestFinished(() => keeper.stop().then(close).then());
    down = true;
    await ask(2);
    await until(() => expect(log).toContain("will try again: The chain's RPC server is not answering."));
    down = false;
    await allAnswered();
    expect(log.join()).not.toContain("/key");
  });

  it("it gives up on a request that gets no answer, and goes on", async () => {
    await openRequests(1);
    let silences = 0;
    const { signer, close } = await behindProxy(
      (method) => (method === "eth_estimateGas" && silences++ === 0 ? "silent" : undefined),
      1000,
    );
    const keeper = await start({ signer });
    onTestFinished(() => keeper.stop().then(close).then());
    await allAnswered();
    expect(log).toContain("will try again: The chain's RPC server is not answering.");
  });

  it("it does not repeat a transaction whose acknowledgement was lost", async () => {
    await openRequests(3);
    const { signer, close } = await behindProxy((method) =>
      method === "eth_sendRawTransaction" ? "after" : undefined,
    );
    const keeper = await start({ signer });
    onTestFinished(() => keeper.stop().then(close).then());
    await allAnswered();
    expect(await nonce()).toBe(4);
  });
});
