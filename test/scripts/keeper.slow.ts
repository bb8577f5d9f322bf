// `sheepskin keeper` and `sheepskin house` as an operator runs them: own key, own folder, and a chain that is not local.
import { once } from "node:events";
import { cp, mkdir, mkdtemp, rm, symlink } from "node:fs/promises";
import { request } from "node:http";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ContractFactory, toQuantity, Wallet } from "ethers";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { BlackjackClient, DoublerClient, RouletteClient } from "../../games/house/index.js";
import { CARDS_PATH } from "../../games/poker/card-request.js";
import { PokerClient } from "../../games/poker/index.js";
import { buildFolder } from "../../prover/artifacts/built-circuit.js";
import { localWallet } from "../../prover/deployment/local-chain.js";
import type { Deployment } from "../../prover/deployment/record.js";
import { packagePath } from "../../prover/package-path.js";
import { createDevChain, type DevChain } from "../../toolkit/chain/dev-chain.js";
import { compileContracts } from "../../toolkit/contracts/compile.js";
import { findContract } from "../../toolkit/contracts/link.js";
import { readRecord } from "../../toolkit/deploy/record-file.js";
import { ANSWER_TIME, chip, eth, optionsFor } from "../games/house/rigged-house.js";
import { CLI, outputOf, run, startSheepskin } from "../support/cli.js";
import { builtCircuit, proverFor } from "../support/provers.js";

const SEPOLIA = 11155111;
const CACHE = packagePath(".sheepskin/cache");
const operator = Wallet.createRandom();

let provider: DevChain["provider"];
let node: Awaited<ReturnType<DevChain["listen"]>>;
let folder: string;
let env: Record<string, string>;
let deployment: Deployment;
let doubler: DoublerClient;

const sheepskin = (line: string, changes = {}) =>
  run(folder, process.execPath, [CLI, ...line.split(" ")], { ...env, ...changes });
const as = (account: number) => ({ ...optionsFor(deployment, localWallet(account, provider)), confirmations: 0 });
const until = <T>(check: () => T) => vi.waitFor(check, { timeout: 180_000, interval: 100 });
const nonce = (block: string) => provider.getTransactionCount(operator, block);

/** Resolves once it says that it is running. */
async function startKeeper(line: string, changes = {}) {
  const keeper = startSheepskin(folder, ["keeper", ...line.split(" ")], { ...env, ...changes });
  onTestFinished(() => keeper.stop("SIGKILL"));
  await keeper.expectOutput("stdout", /^Keeping/);
  return keeper;
}

beforeAll(async () => {
  const chain = await createDevChain({ chainId: SEPOLIA });
  provider = chain.provider;
  node = await chain.listen(0);
  await provider.send("hardhat_setBalance", [operator.address, toQuantity(eth(100))]);
  await provider.send("evm_mine", []);

  folder = await mkdtemp(join(tmpdir(), "sheepskin-keeper-"));
  // The checkout's keys and compiled verifiers spare the folder making its own.
  for (const name of ["houseRandom", "pokerDeal", "pokerHoleCards"]) {
    await builtCircuit(name);
    await cp(buildFolder(packagePath(), name), buildFolder(folder, name), { recursive: true });
  }
  await mkdir(CACHE, { recursive: true });
  await symlink(CACHE, join(folder, ".sheepskin/cache"), "junction");
  env = {
    SHEEPSKIN_RPC_URL: node.url,
    SHEEPSKIN_PRIVATE_KEY: operator.privateKey,
    SHEEPSKIN_SECRETS: join(folder, "secrets"),
    PORT: "0",
  };
  await outputOf(sheepskin("deploy house poker --allow-dev-keys"));
  await outputOf(sheepskin("house fund 20"));
  deployment = await readRecord(folder, SEPOLIA);
  doubler = new DoublerClient(as(1));
}, 600_000);

afterAll(async () => {
  await node?.close();
  await rm(folder, { recursive: true, force: true });
});

it.each([
  ["keeper rps", {}, "rps has no keeper. These do:"],
  ["keeper", {}, "Pass --url"],
  ["keeper poker --url http://dealer.invalid", {}, "must start with https://"],
  ["keeper poker --url https://me:word@dealer.invalid", {}, "is published on chain"],
  ["keeper house", { SHEEPSKIN_PRIVATE_KEY: "" }, "This chain needs your own account"],
  ["keeper house", { SHEEPSKIN_PRIVATE_KEY: localWallet(1).privateKey }, `account is ${operator.address}`],
])("%s is refused before it sends anything (%#)", async (line, changes, reason) => {
  const before = await provider.getBlockNumber();
  expect(await sheepskin(line, changes)).toMatchObject({ status: 1, stderr: expect.stringContaining(reason) });
  expect(await provider.getBlockNumber()).toBe(before);
});

it("killed and restarted with 50 requests open, it answers each exactly once", async () => {
  expect(await (await startKeeper("house")).stop("SIGTERM")).toBe(0);
  const [roulette, blackjack] = [new RouletteClient(as(1)), new BlackjackClient(as(1))];
  const ids = [await roulette.spin(await roulette.bet([chip(0.001, "red")]))];
  while (ids.length < 50) ids.push(await (ids.length % 4 ? doubler.flip(eth(0.001)) : blackjack.deal(eth(0.001))));
  const answered = async () =>
    (await doubler.events({})).filter(({ name }) => name === "Answered").map(({ args }) => args.id);
  const firstBlock = (await provider.getBlockNumber()) + 1;

  // First it dies with a batch in flight, and then with part of that batch mined and more on the way.
  await provider.send("evm_setAutomine", [false]);
  const first = await startKeeper("house");
  await until(async () => expect(await nonce("pending")).toBeGreaterThan((await nonce("latest")) + 4));
  await first.stop("SIGKILL");
  const second = await startKeeper("house");
  await provider.send("evm_mine", []);
  await until(async () => expect(await nonce("pending")).toBeGreaterThan(await nonce("latest")));
  await second.stop("SIGKILL");
  expect((await answered()).length).toSatisfy((count: number) => count > 4 && count < 50);

  await provider.send("evm_mine", []);
  await provider.send("evm_setAutomine", [true]);
  const last = await startKeeper("house");
  const waiting = async () => (await doubler.openWagers()).filter(({ status }) => status !== "awaiting-player");
  await until(async () => expect(await waiting()).toEqual([]));
  expect(await last.stop("SIGINT")).toBe(0);

  expect((await answered()).sort()).toEqual(ids.sort());
  // Nor did it pay for a second answer that the contract then refused.
  const { selector } = doubler.contract.interface.getFunction("answer");
  let sent = 0;
  for (let number = await provider.getBlockNumber(); number >= firstBlock; number--) {
    const { prefetchedTransactions } = (await provider.getBlock(number, true))!;
    sent += prefetchedTransactions.filter(({ data }) => data.startsWith(selector)).length;
  }
  expect(sent).toBe(50);
});

it("a house whose secret is lost pays what is open, and opens again on a new one", async () => {
  const elsewhere = { SHEEPSKIN_SECRETS: join(folder, "other-secrets") };
  const passTime = async () => {
    await provider.send("evm_increaseTime", [ANSWER_TIME + 1]);
    await provider.send("evm_mine", []);
  };
  const roulette = new RouletteClient(as(2));
  await roulette.bet([chip(0.01, 7)]);
  expect((await sheepskin("keeper house --replace-secret", elsewhere)).stderr).toContain("is not in this store");

  await outputOf(sheepskin("house pause"));
  await passTime();
  expect(await outputOf(sheepskin("house settle"))).toContain("and spun round");
  await passTime();
  expect(JSON.parse(await outputOf(sheepskin("house settle --json")))).toMatchObject({ open: 0, exposure: "0" });
  expect(await roulette.credit()).toBeGreaterThanOrEqual(eth(0.36));

  await startKeeper("house --replace-secret --confirmations 0", elsewhere);
  expect(await outputOf(sheepskin("house resume"))).toContain("The house is taking bets.");
  const id = await doubler.flip(eth(0.001));
  await until(async () => expect(await doubler.state(id)).toMatchObject({ status: "settled", missed: false }));
  Object.assign(env, elsewhere);
});

it("one account keeps the house and deals poker, and finishes a hand that it was killed in", async () => {
  const reserved = createServer().listen(0, "127.0.0.1");
  await once(reserved, "listening");
  const PORT = String((reserved.address() as AddressInfo).port);
  await once(reserved.close(), "close");
  const start = () => startKeeper(`--url http://127.0.0.1:${PORT} --confirmations 0`, { PORT });

  const { abi, bytecode } = findContract(
    await compileContracts(packagePath(), "contracts", { cache: CACHE }),
    "PlayChips",
  );
  const chips = await new ContractFactory(abi, bytecode, localWallet(3, provider)).deploy();
  const playerAs = (account: number) => new PokerClient({ ...as(account), provers: proverFor });
  const players = [playerAs(3), playerAs(4)] as const;
  const id = await players[0].createTable({ token: await chips.getAddress(), buyIn: 100n, bigBlind: 2n, seats: 2 });
  for (const player of players) {
    await chips.getFunction("mint")(player.player, 100n);
    await player.buyIn(id, 100n);
  }
  const phaseIs = (...phases: string[]) =>
    until(async () => expect(phases).toContain((await players[0].table(id)).phase));

  const killed = await start();
  await until(async () => expect([...(await players[0].dealer.contract.acceptedTables())]).toEqual([id]));
  await players[0].startHand(id);
  await phaseIs("betting");
  const seen = await players[0].holeCards(await players[0].table(id));
  await killed.stop("SIGKILL");

  const flip = await doubler.flip(eth(0.001));
  const restarted = await start();
  expect(new Set([...seen!, ...(await players[1].holeCards(await players[1].table(id)))!]).size).toBe(4);
  while ((await players[0].table(id)).phase !== "idle") {
    for (const player of players) {
      const table = await player.table(id);
      if (table.options) await player.act(table, { type: table.options.call ? "call" : "check" });
    }
    await phaseIs("betting", "idle");
  }
  expect((await players[0].table(id)).board).toHaveLength(5);
  await until(async () => expect(await doubler.state(flip)).toMatchObject({ status: "settled", missed: false }));
  expect(await restarted.stop("SIGTERM")).toBe(0);
  expect(killed.output.stderr + restarted.output.stderr).not.toMatch(/could not|try again/);
});

it("behind a proxy, the dealer answers to its public name and limits each caller apart", async () => {
  const dealer = await startKeeper("poker --url https://dealer.invalid", { ADDRESS_RATE_LIMIT: "1" });
  const [, address] = await dealer.expectOutput("stdout", /served at (\S+)\n/);
  const statusFor = async (caller: string) => {
    const headers = { host: "dealer.invalid", "x-forwarded-for": caller, "content-type": "application/json" };
    const [response] = await once(request(address + CARDS_PATH, { method: "POST", headers }).end("{}"), "response");
    return response.resume().statusCode;
  };
  // 400 is the route's own answer to an empty request.
  expect(await statusFor("192.0.2.1")).toBe(400);
  expect(await statusFor("192.0.2.1")).toBe(429);
  expect(await statusFor("192.0.2.2")).toBe(400);
});
