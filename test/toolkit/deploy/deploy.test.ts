import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Contract, parseEther, toQuantity, Wallet, ZeroAddress } from "ethers";
import { describe, expect, test, vi } from "vitest";
import { localWallet } from "../../../prover/deployment/local-chain.js";
import { findProject } from "../../../toolkit/build/project.js";
import { createDevChain } from "../../../toolkit/chain/dev-chain.js";
import { runSolc } from "../../../toolkit/contracts/solc.js";
import { buildRelease, deployRelease } from "../../../toolkit/deploy/deploy-project.js";
import { readPlans } from "../../../toolkit/deploy/plan-file.js";
import { readRecord } from "../../../toolkit/deploy/record-file.js";
import { BOARD_PLAN, sampleProject, save, withoutContribution } from "../../support/sample-project.js";

const [LOCAL, MAINNET, SEPOLIA] = [31337, 1, 11155111];
const source = findProject(sampleProject());
const development = await buildRelease(source, await readPlans(source.root), []);
const circuit = development.circuits[0]!;
const ceremony = {
  ...development,
  circuits: [{ ...circuit, keyKind: "ceremony" as const, contributors: ["First", "Second"] }],
  contracts: development.contracts.map((contract) => ({
    ...contract,
    standardJson: contract.standardJson.replace("DEVELOPMENT KEY", ""),
  })),
};

/** An empty chain in this process that goes by this id, a funded account, and a project with no records. */
async function target(chainId: number, root = sampleProject()) {
  const { provider } = await createDevChain({ chainId });
  const signer = new Wallet(`0x${"42".repeat(32)}`, provider);
  const fund = (wei: bigint) => provider.send("hardhat_setBalance", [signer.address, toQuantity(wei)]);
  await fund(parseEther("10"));
  const record = () => readRecord(root, chainId);
  return {
    root,
    provider,
    fund,
    record,
    deploy: (options = {}, release: typeof development = ceremony) =>
      deployRelease(findProject(root), release, { provider, signer, ...options }),
    sent: () => provider.getTransactionCount(signer.address),
    spend: () => signer.sendTransaction({ to: ZeroAddress }),
    async read(method: string) {
      const { address, abi } = (await record()).contracts.Board!;
      return new Contract(address, abi, provider).getFunction(method)();
    },
    /** Loses the connection at this transaction, before or after the node gets it. Returns what restores it. */
    cutOff(at: number, delivered: boolean) {
      const send = provider.send.bind(provider);
      let seen = 0;
      const spy = vi.spyOn(provider, "send").mockImplementation(async (method, params) => {
        if (method === "eth_sendRawTransaction" && ++seen === at && delivered) await send(method, params);
        if (seen >= at) throw new Error("connection lost");
        return send(method, params);
      });
      return () => spy.mockRestore();
    },
  };
}

const chancy = { ...ceremony, plans: [{ ...ceremony.plans[0]!, usesBlockhash: true }] };
const withSteps = (...steps: any[]) => ({ ...ceremony, plans: [{ name: "board", steps }] });

describe("a deployment", () => {
  test("records addresses, the key, and compiler input that reproduces the code on chain", async () => {
    const chain = await target(SEPOLIA);
    expect((await chain.deploy({ allowDevKeys: true }, development)).created).toEqual(["SplitVerifier", "Board"]);
    const { SplitVerifier, Board } = (await chain.record()).contracts;
    expect(SplitVerifier!.key).toMatchObject({ fingerprint: circuit.fingerprint, keyKind: "development" });
    expect(await chain.read("verifier")).toBe(SplitVerifier!.address);

    const { standardJson, name, compiler, constructorArguments } = Board!.source;
    const output = JSON.parse(await runSolc(readFileSync(join(chain.root, "deployments", standardJson), "utf8")));
    const [file, contract] = name.split(":");
    const { evm, metadata } = output.contracts[file!][contract!];
    const { data } = (await chain.provider.getTransaction(Board!.transactionHash))!;
    expect(data).toBe(`0x${evm.bytecode.object}${constructorArguments.slice(2)}`);
    expect(compiler).toBe(`v${JSON.parse(metadata).compiler.version}`);
  });

  test("sends nothing twice, even from two runs at once, and remembers its settings", async () => {
    const chain = await target(MAINNET);
    await Promise.all([chain.deploy({ settings: { fee: "9" } }), chain.deploy({ settings: { fee: "9" } })]);
    expect((await chain.deploy()).created).toEqual([]);
    expect([await chain.sent(), await chain.read("fee")]).toEqual([3, 9n]);
  });

  test("calls again when a setting goes back to an earlier value, and leaves another plan's calls alone", async () => {
    const chain = await target(MAINNET);
    const other = { ...ceremony, plans: [{ name: "other", steps: [{ call: "Board", method: "setFee", args: [1] }] }] };
    await chain.deploy();
    await chain.deploy({}, other);
    await chain.deploy({ settings: { fee: "9" } });
    await chain.deploy({ settings: { fee: "5" } });
    await chain.deploy({}, other);
    expect([await chain.read("fee"), await chain.read("feeChanges")]).toEqual([5n, 4n]);
  });

  test("of a game of chance works on a chain that has no block yet", async () => {
    const chain = await target(MAINNET);
    expect(await chain.provider.getBlockNumber()).toBe(0);
    expect((await chain.deploy({}, chancy)).created).toEqual(["SplitVerifier", "Board"]);
  });

  test("replaces a changed contract only when told to, and keeps the old one's entry", async () => {
    const chain = await target(MAINNET);
    const { address } = (await chain.deploy()).record.contracts.Board!;
    const changed = withSteps({ deploy: "Board", args: [ZeroAddress] });
    await expect(chain.deploy({}, changed)).rejects.toThrow(`Board is deployed at ${address}, but`);
    expect((await chain.deploy({ replace: true }, changed)).created).toEqual(["Board"]);
    expect((await chain.record()).replaced).toMatchObject([{ name: "Board", address }]);
  });

  test("stops when the chain lacks recorded code, but starts afresh on a new local chain", async () => {
    const chain = await target(MAINNET);
    await chain.provider.send("hardhat_setCode", [(await chain.deploy()).record.contracts.Board!.address, "0x00"]);
    await expect(chain.deploy()).rejects.toThrow(/has Board at .* the chain does not have its code there/);

    const local = await target(LOCAL);
    await local.deploy();
    expect((await (await target(LOCAL, local.root)).deploy()).created).toEqual(["SplitVerifier", "Board"]);
  });

  test("checks the code that lands against what was compiled", async () => {
    const chain = await target(MAINNET);
    vi.spyOn(chain.provider, "getCode").mockResolvedValue("0x6000");
    await expect(chain.deploy()).rejects.toThrow("is not what SplitVerifier compiles to");
  });

  test("leaves alone a record that it cannot read", async () => {
    const chain = await target(MAINNET, sampleProject({ "deployments/1.json": '{"version":2}' }));
    await expect(chain.deploy()).rejects.toThrow("has format version 2, and this Sheepskin reads 1");
    expect(readFileSync(join(chain.root, "deployments/1.json"), "utf8")).toBe('{"version":2}');
  });
});

describe("an interrupted deployment", () => {
  test.each([1, 2, 3].flatMap((at) => [[at, "before"] as const, [at, "after"] as const]))(
    "resumes when cut off at transaction %i, %s the node has it",
    async (at, when) => {
      const chain = await target(MAINNET);
      const reconnect = chain.cutOff(at, when === "after");
      await expect(chain.deploy()).rejects.toThrow("connection lost");
      reconnect();
      await chain.deploy();
      expect([await chain.sent(), await chain.read("feeChanges")]).toEqual([3, 1n]);
      expect((await chain.record()).pending).toBeUndefined();
    },
  );

  test("raises its fees if the market has risen, on the same nonce", async () => {
    const chain = await target(MAINNET);
    const reconnect = chain.cutOff(2, false);
    await expect(chain.deploy()).rejects.toThrow("connection lost");
    reconnect();
    await chain.provider.send("hardhat_setNextBlockBaseFeePerGas", [toQuantity(10n ** 11n)]);
    await chain.provider.send("evm_mine", []);
    await chain.deploy();
    expect([await chain.sent(), await chain.read("fee")]).toEqual([3, 5n]);
  });

  test("signs its step again if the account has used that nonce elsewhere", async () => {
    const chain = await target(MAINNET);
    const reconnect = chain.cutOff(2, false);
    await expect(chain.deploy()).rejects.toThrow("connection lost");
    reconnect();
    await chain.spend();
    expect((await chain.deploy()).created).toEqual(["Board"]);
    expect(await chain.sent()).toBe(4);
  });

  test("names what the account lacks, and leaves no step waiting on it", async () => {
    const chain = await target(MAINNET);
    await chain.fund(1n);
    await expect(chain.deploy()).rejects.toThrow(/SplitVerifier may cost 0\.\d+ ETH, and 0x\w+ has 0\.0+1\. Fund it/);
    expect((await chain.record()).pending).toBeUndefined();
  });

  test("names a revert, and goes on from that step", async () => {
    const chain = await target(MAINNET);
    await expect(chain.deploy({ settings: { fee: "101" } })).rejects.toThrow("it reverts with TooHigh(101)");
    expect((await chain.deploy({ settings: { fee: "100" } })).created).toEqual([]);
    expect(await chain.read("fee")).toBe(100n);
  });
});

describe("a development key", () => {
  test.each([
    [MAINNET, true, "neither the local chain nor a known testnet"],
    [4242, true, "neither the local chain nor a known testnet"],
    [SEPOLIA, false, "pass --allow-dev-keys, since Sepolia is a testnet"],
  ])("is refused on chain %i, with --allow-dev-keys %s", async (chainId, allowDevKeys, message) => {
    const chain = await target(chainId);
    await expect(chain.deploy({ allowDevKeys }, development)).rejects.toThrow(message);
    expect(await chain.sent()).toBe(0);
  });

  test("is refused by a node that has the local chain's id, but is not it", async () => {
    const chain = await target(LOCAL);
    const send = chain.provider.send.bind(chain.provider);
    vi.spyOn(chain.provider, "send").mockImplementation((method, params) =>
      method === "hardhat_metadata" ? Promise.reject(new Error("no such method")) : send(method, params),
    );
    await expect(chain.deploy({}, development)).rejects.toThrow("split has a development key");
  });

  test("is kept once a testnet uses it, and not for the local chain", async () => {
    const [local, testnet] = [await target(LOCAL), await target(SEPOLIA)];
    await local.deploy({}, development);
    await testnet.deploy({ allowDevKeys: true }, development);
    expect(existsSync(join(local.root, "keys"))).toBe(false);
    expect(readdirSync(join(testnet.root, "keys/split"))).toEqual([`development-${circuit.hashes.zkey.slice(0, 12)}`]);
  });

  test("is refused inside a contract that pastes or imports its verifier", async () => {
    const plans = [{ name: "own", steps: [{ deploy: "Own" }] }];
    const chain = await target(MAINNET);
    mkdirSync(join(source.root, "contracts/own"));
    save(source.root, "contracts/own/Own.sol", circuit.verifierSource.replace("SplitVerifier", "Own"));
    const pasted = await buildRelease(source, plans, []);
    await expect(chain.deploy({}, pasted)).rejects.toThrow("The source of Own has a development key");

    const importer = 'import "../../.sheepskin/circuits/split/Verifier.sol"; contract Own is SplitVerifier {}';
    save(source.root, "contracts/own/Own.sol", importer);
    await expect(chain.deploy({}, await buildRelease(source, plans, []))).rejects.toThrow(
      "split has a development key",
    );
  });
});

describe("before any transaction, deploy refuses", () => {
  test.each([LOCAL, SEPOLIA, MAINNET])("a key whose gamma equals its delta, on chain %i", async (chainId) => {
    const chain = await target(chainId);
    const circuits = [{ ...ceremony.circuits[0]!, zkey: withoutContribution(circuit.zkey) as typeof circuit.zkey }];
    await expect(chain.deploy({ allowDevKeys: true }, { ...ceremony, circuits })).rejects.toThrow(
      "gamma equals its delta",
    );
    expect(await chain.sent()).toBe(0);
  });

  test("a test account, a misspelt setting, and a fault in the plan's last step", async () => {
    const chain = await target(MAINNET);
    await expect(chain.deploy({ signer: localWallet(3, chain.provider) })).rejects.toThrow("whose key is public");
    await expect(chain.deploy({ settings: { fees: "1" } })).rejects.toThrow("no setting named fees");
    for (const [step, message] of [
      [{ deploy: "Bored" }, "no contract named Bored"],
      [{ deploy: "Board", as: "Second" }, "it takes 1, and the plan gives 0"],
      [{ deploy: "Board", args: [ZeroAddress] }, "Two steps deploy different contracts as Board"],
      [{ call: "Board", method: "setFees" }, "Board.setFees, but there is no such function"],
      [{ call: "Board", method: "setFee", args: ["1.5"] }, "The arguments of Board.setFee do not fit"],
      [{ call: "Board", method: "setFee", args: [""] }, "The arguments of Board.setFee do not fit"],
      [{ call: "Board", method: "setFee", args: [{ setting: "rake" }] }, "needs --set rake=<value>"],
      [{ deploy: "Board", as: "Second", args: [{ account: 1 }] }, "which only the local chain has"],
      [{ call: "Later", method: "setFee" }, "refers to Later before any step deploys it"],
    ] as const) {
      await expect(chain.deploy({}, withSteps(...BOARD_PLAN.steps, step))).rejects.toThrow(message);
    }
    expect(await chain.sent()).toBe(0);
  });

  test("a game of chance where blockhash is not the block's hash", async () => {
    const chain = await target(MAINNET);
    await chain.provider.send("evm_mine", []);
    const send = chain.provider.send.bind(chain.provider);
    const rollup = vi.spyOn(chain.provider, "send").mockImplementation(async (method, params) => {
      const answer = await send(method, params);
      return method === "eth_call" ? answer.slice(0, 66) + "ab".repeat(32) : answer;
    });
    await expect(chain.deploy({}, chancy)).rejects.toThrow("is not the block's hash");
    rollup.mockRestore();
    expect((await chain.deploy({}, chancy)).created).toEqual(["SplitVerifier", "Board"]);
  });
});

describe("deploy.json", () => {
  const read = (text: string) => readPlans(sampleProject({ "deploy.json": text }));

  test("may be a list, and have a byte-order mark and CRLF", async () => {
    expect(await read(`\uFEFF${JSON.stringify([BOARD_PLAN], null, 2).replaceAll("\n", "\r\n")}`)).toEqual([BOARD_PLAN]);
  });

  test.each([
    ['{"deploy":"Board","localonly":true}', 'plan.steps[0] has "localonly", but takes only'],
    ['{"deploy":"Board","value":1000000000000000001}', "plan.steps[0].value is not a whole number that JSON holds"],
    ['{"deploy":"Board","args":[null]}', 'plan.steps[0].args[0] must be an object with "verifier"'],
    ['{"call":"Board"}', "plan.steps[0].method must be a name"],
  ])("refuses the step %s", async (step, message) => {
    await expect(read(`{"name":"board","steps":[${step}]}`)).rejects.toThrow(message);
  });
});
