// Real circuits, proofs and verifiers: whole games, and every way of passing one proof off for another.
import { Contract, JsonRpcSigner, ZeroAddress } from "ethers";
import { beforeEach, describe, expect, test } from "vitest";
import type { ProofStruct } from "../../../games/common/contract-client.js";
import { toProofStruct } from "../../../games/common/contract-client.js";
import { encodeRpsCommit, encodeWolfKill, encodeWolfShot, type WolfClient, wolfBot } from "../../../games/index.js";
import { rps } from "../../../games/rps/node/game.js";
import { hashChain, linkAfter } from "../../../games/wolf/shuffle.js";
import { SCALAR_MODULUS } from "../../../prover/index.js";
import { createDevChain } from "../../../toolkit/chain/dev-chain.js";
import { boardOf, deployDuels, NO_PROOF, refusal, STAKE, scriptedWolves } from "../../support/duels.js";
import { proverFor, provers } from "../../support/provers.js";
import { checkRpsGame, checkWolfMatch, MOVE_PAIRS } from "./whole-games.js";

const table = await deployDuels();
const { chain } = table;
beforeEach(await chain.snapshot());

const prove = async (circuit: string, input: object) => toProofStruct(await (await proverFor(circuit)).prove(input));
const errorOf = async (call: Promise<unknown>) => (await chain.revertOf(call)).name;

describe("rock-paper-scissors", async () => {
  const [ann, bob] = [table.rps(1), table.rps(2)];
  const { input, commitment } = encodeRpsCommit({ context: await ann.contract.nextContext(ann.player), move: "rock" });
  const proof = await prove("rpsCommit", input);
  const expiry = (await chain.now()) + 3600;
  const create = (contract: Pick<Contract, "getFunction">, made: [bigint, ProofStruct] = [commitment, proof]) =>
    contract.getFunction("create")(...made, ZeroAddress, expiry, { value: STAKE, gasLimit: 5_000_000 });

  test.each(MOVE_PAIRS)("%s against %s", (first, second) => checkRpsGame(table, proverFor, first, second));

  test("refuses a copy of the opponent's commitment, with their proof or with one's own", async () => {
    await create(ann.contract);
    const own = encodeRpsCommit({ context: await bob.contract.nextContext(bob.player), move: "rock" });
    const ownProof = await prove("rpsCommit", own.input);
    const join = (made: bigint, by: ProofStruct) => bob.contract.join.staticCall(1, made, by, { value: STAKE });
    expect(await errorOf(join(commitment, proof))).toBe("InvalidProof");
    expect(await errorOf(join(commitment, ownProof))).toBe("InvalidProof");
    expect(await errorOf(join(own.commitment, proof))).toBe("InvalidProof");
    await join(own.commitment, ownProof);
  });

  test("refuses a proof taken from a transaction that is not yet mined, which then still holds", async () => {
    expect(await errorOf(create(bob.contract))).toBe("InvalidProof");
    await create(ann.contract);
  });

  test("refuses a proof replayed in another game", async () => {
    await create(ann.contract);
    expect(await errorOf(create(ann.contract))).toBe("InvalidProof");
  });

  test("refuses a proof replayed on another contract with the same key", async () => {
    const twin = table.rps(1, { deployment: await chain.deployPlan(rps.plan) });
    expect(await errorOf(create(twin.contract))).toBe("InvalidProof");
  });

  test("refuses a proof replayed at the same address on another chain", async () => {
    const copyOn = async (chainId: number) => {
      const { provider } = await createDevChain({ chainId });
      for (const { address } of Object.values(table.deployment.contracts)) {
        await provider.send("hardhat_setCode", [address, await chain.provider.getCode(address)]);
      }
      return new Contract(ann.deployed.address, ann.deployed.abi, new JsonRpcSigner(provider, ann.player));
    };
    await create(await copyOn(31337));
    expect(await errorOf(create(await copyOn(1337)))).toBe("InvalidProof");
  });

  test("refuses a commitment plus r", async () => {
    expect(await errorOf(create(ann.contract, [commitment + SCALAR_MODULUS, proof]))).toBe("InvalidProof");
  });

  test("refuses a point off the curve without burning the gas limit", async () => {
    const swapped = { ...proof, b: proof.b.map((pair) => pair.toReversed()) } as ProofStruct;
    expect(await errorOf(create(ann.contract, [commitment, swapped]))).toBe("InvalidProof");
    expect((await chain.provider.getBlock("latest"))!.gasUsed).toBeLessThan(700_000);
  });
});

describe("Hunting the Wolf", () => {
  /** What a cheating wolf needs to go round its client. */
  async function secretsOf(wolf: WolfClient, id: bigint) {
    const { seats, seat, game, board } = await wolf.game(id);
    const { commitment, chains } = seats[seat!];
    const { context, salt, chainSeed, wolf: sheep } = await wolf.secretOf(commitment);
    const link = linkAfter(hashChain(chainSeed!, context!, game), chains[game]);
    return { link, turn: { context: context!, salt: salt!, wolf: Number(sheep), board } };
  }

  async function begin([shepherd, wolf]: readonly [WolfClient, WolfClient], side: number, hidingAs: number) {
    const id = await shepherd.create({ rows: side, columns: side, stake: STAKE, wolf: hidingAs });
    await wolf.join(id, hidingAs);
    await shepherd.advance(id);
    await wolf.advance(id);
    return id;
  }

  test("a whole match on 2x3, whose proofs snarkjs accepts too", () => checkWolfMatch(table, provers, 2, 3));

  test("replays the original's 3x3 example, in which four sheep survive", async () => {
    const boards = ["243/517/896", "472/3X6/589", "49X/8XX/537"].map(boardOf);
    const [shepherd, wolf] = await scriptedWolves(table, boards);
    const id = await begin([shepherd, wolf], 3, 7);
    const rounds = [
      { victim: 1, suspects: [2, 3, 4, 5, 6, 7, 8, 9], target: null },
      { victim: 6, suspects: [2, 7, 8, 9], target: 2 },
      { victim: 3, suspects: [7, 8], target: 7 },
    ];
    for (const [round, { victim, suspects, target }] of rounds.entries()) {
      expect((await wolf.game(id)).board).toEqual(boards[round]);
      await wolf.kill(id, victim);
      expect(await shepherd.game(id)).toMatchObject({ suspects });
      await shepherd.shoot(id, target);
      await wolf.advance(id);
    }
    const match = await shepherd.game(id);
    expect(match.hunts[0]).toMatchObject({ board: boardOf("49X/8XX/5XX"), score: 4 });
    expect(match).toMatchObject({ game: 1, role: "wolf", scores: [4, undefined] });
  });

  test("holds a proof to its victim, round, match and contract, and a shot's to its answer", async () => {
    const boards = ["123/456/789", "X23/456/789"].map(boardOf);
    const [shepherd, wolf] = await scriptedWolves(table, boards);
    const twins = await scriptedWolves(table, boards);
    const [id, twinId, otherId] = [
      await begin([shepherd, wolf], 3, 5),
      await begin(twins, 3, 5),
      await begin([shepherd, wolf], 3, 5),
    ];
    const { turn } = await secretsOf(wolf, id);
    const killsTwo = await prove("wolfKillSheep", encodeWolfKill({ ...turn, victim: 2 }).input);
    const kill = wolf.contract.kill.staticCall;

    await kill(id, 2, killsTwo);
    expect(await errorOf(kill(id, 3, killsTwo))).toBe("InvalidProof");
    expect(await errorOf(kill(id, 0, killsTwo))).toBe("InvalidProof");
    expect(await errorOf(kill(otherId, 2, killsTwo))).toBe("InvalidProof");
    expect(await errorOf(twins[1].contract.kill.staticCall(twinId, 2, killsTwo))).toBe("InvalidProof");
    await wolf.kill(id, 1);
    await shepherd.shoot(id, null);
    await wolf.advance(id);
    expect(await errorOf(kill(id, 2, killsTwo))).toBe("InvalidProof");

    await wolf.kill(id, 2);
    await shepherd.shoot(id, 5);
    const shot = await secretsOf(wolf, id);
    const proveShot = (target: number) => prove("shepherdKillSheep", encodeWolfShot({ ...shot.turn, target }).input);
    const [hit, missElsewhere] = [await proveShot(5), await proveShot(4)];
    const answer = (wasWolf: boolean, proof: ProofStruct) =>
      wolf.contract.answer.staticCall(id, { link: shot.link, wasWolf, proof });
    for (const proof of [hit, missElsewhere, NO_PROOF])
      expect(await errorOf(answer(false, proof))).toBe("InvalidProof");
    await answer(true, hit);
  });

  test("a player who copies the opponent's seat is refused, or else can never move as the wolf", async () => {
    const [ann, bob] = [table.wolf(1), table.wolf(2)];
    const id = await ann.create({ rows: 2, columns: 2, stake: STAKE, wolf: 1 });
    const { context, commitment } = (await ann.contract.getMatch(id)).seats[0];
    const own = await bob.contract.nextContext(bob.player);
    const [tip, link] = hashChain("0x01", own, 0) as [string, string];
    const join = (context: bigint) =>
      bob.contract.join(
        id,
        { rows: 2, columns: 2, sheep: 4, firstWolf: 1 },
        { context, commitment, chains: [tip, tip] },
        { value: STAKE },
      );
    expect(await errorOf(join(context))).toBe("StaleContext");

    await join(own);
    await ann.advance(id, wolfBot);
    await bob.contract.answer(id, { link, wasWolf: false, proof: NO_PROOF });
    // Even a proof made with the opponent's own secret is no use to the copier.
    const { turn } = await secretsOf(ann, id);
    const theirs = await prove("wolfKillSheep", encodeWolfKill({ ...turn, victim: 2 }).input);
    expect(await errorOf(bob.contract.kill.staticCall(id, 2, theirs))).toBe("InvalidProof");
  });
});

test.each([
  ["rps", "RpsCommitVerifier"],
  ["wolf", "WolfKillSheepVerifier"],
  ["wolf", "ShepherdKillSheepVerifier"],
] as const)("neither seat of %s is staked with a key that %s does not match", async (game, verifier) => {
  const terms = { move: "rock", rows: 2, columns: 2, stake: STAKE } as const;
  const id = await table[game](2).create(terms);
  // Code that answers false to everything.
  await chain.provider.send("hardhat_setCode", [table.deployment.contracts[verifier]!.address, "0x60205ff3"]);
  const join = () => (game === "rps" ? table.rps(1).join(id, "rock") : table.wolf(1).join(id));
  for (const sit of [() => table[game](1).create(terms), join]) {
    expect(await refusal(sit())).toMatch(/^bad_artifact: .* nothing was staked/);
  }
  expect(await chain.provider.getTransactionCount(chain.accounts[1])).toBe(0);
});
