import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { Contract, encryptKeystoreJsonSync, parseEther, toQuantity, Wallet } from "ethers";
import { describe, expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../prover/package-path.js";
import { buildCircuit } from "../../toolkit/build/build-circuit.js";
import { keepKey } from "../../toolkit/build/kept-keys.js";
import { findProject } from "../../toolkit/build/project.js";
import { createDevChain } from "../../toolkit/chain/dev-chain.js";
import { readRecord } from "../../toolkit/deploy/record-file.js";
import { writeProject } from "../support/circom-project.js";
import { CLI, outputOf, run, sheepskinJson, startSheepskin } from "../support/cli.js";
import { sampleProject, save } from "../support/sample-project.js";

const [LOCAL, MAINNET, SEPOLIA] = [31337, 1, 11155111];
const deployer = new Wallet(`0x${"ab".repeat(32)}`);
const WITH_KEY = { SHEEPSKIN_PRIVATE_KEY: deployer.privateKey };
const API_KEY = "an-api-key";

/** An empty chain in this process that goes by this id, on a free port. */
async function node(chainId: number) {
  const { provider, listen } = await createDevChain({ chainId });
  await provider.send("hardhat_setBalance", [deployer.address, toQuantity(parseEther("10"))]);
  const server = await listen(0);
  onTestFinished(() => server.close());
  const url = `${server.url}/${API_KEY}`;
  return {
    provider,
    url,
    port: new URL(url).port,
    sent: () => provider.getTransactionCount(deployer.address),
    deploy: (root: string, args: string[], env = {}) =>
      run(root, process.execPath, [CLI, "deploy", "--rpc", url, ...args], env),
    async acceptsProof(root: string) {
      const { address, abi } = (await readRecord(root, chainId)).contracts.Board!;
      const { calldata } = await sheepskinJson(root, "prove", "split", "input.json");
      return new Contract(address, abi, provider).getFunction("accepts")(...calldata);
    },
  };
}

const failure = (message: string) => ({ status: 1, stderr: expect.stringContaining(message) });
const root = sampleProject();

describe("sheepskin deploy", () => {
  test("puts a user's contracts on a testnet with a keystore, and then has nothing to do", async () => {
    const chain = await node(SEPOLIA);
    const keystore = encryptKeystoreJsonSync(deployer, "pässword", { scrypt: { N: 1024 } });
    const args = ["--keystore", save(root, "key.json", `\uFEFF${keystore}\r\n`), "--allow-dev-keys"];
    const password = (text: string) => ({ SHEEPSKIN_KEYSTORE_PASSWORD: text });
    expect(await chain.deploy(root, [])).toMatchObject(failure("pass --keystore <file>, or set SHEEPSKIN_PRIVATE_KEY"));
    expect(await chain.deploy(root, args, password("password"))).toMatchObject(failure("Wrong password for key.json"));
    expect(await chain.deploy(root, [], WITH_KEY)).toMatchObject(failure("pass --allow-dev-keys"));
    expect(await chain.sent()).toBe(0);

    expect(await outputOf(chain.deploy(root, args, password("pässword")))).toMatch(/^Board +0x\w{40} +deployed/m);
    expect(await chain.acceptsProof(root)).toBe(true);
    const again = await outputOf(chain.deploy(root, ["--allow-dev-keys", "--json"], WITH_KEY));
    expect([JSON.parse(again).created, await chain.sent()]).toEqual([[], 3]);
    expect(readFileSync(join(root, `deployments/${SEPOLIA}.json`), "utf8")).not.toContain(API_KEY);
  });

  test("resumes after it is killed with a transaction on its way, and lists the key's contributors", async () => {
    const [chain, root] = [await node(MAINNET), sampleProject()];
    const project = findProject(root);
    const contributors = ["First contributor", "Second contributor"];
    const build = await buildCircuit(project, "split");
    await keepKey(project, { ...build, keyKind: "ceremony", contributors });
    rmSync(build.folder, { recursive: true });

    await chain.provider.send("evm_setAutomine", [false]);
    const first = startSheepskin(root, ["deploy", "--rpc", chain.url], WITH_KEY);
    onTestFinished(async () => void (await first.stop("SIGKILL")));
    const [, hash] = await first.expectOutput("stderr", /Waiting for (0x\w{64})/);
    await first.stop("SIGKILL");
    await chain.provider.send("evm_mine", []);
    await chain.provider.send("evm_setAutomine", [true]);

    const output = await outputOf(chain.deploy(root, [], WITH_KEY));
    expect(output).toMatch(/^SplitVerifier .* deployed +ceremony key, by First contributor, Second contributor$/m);
    expect((await readRecord(root, MAINNET)).contracts.SplitVerifier!.transactionHash).toBe(hash);
    expect([await chain.sent(), await chain.acceptsProof(root)]).toEqual([3, true]);
  });

  test("puts the named games, and then the rest, on a testnet that has no block yet", async () => {
    const [chain, folder] = [await node(SEPOLIA), dirname(writeProject({ "notes.txt": "" }))];
    const created = async (...names: string[]) =>
      JSON.parse(await outputOf(chain.deploy(folder, [...names, "--allow-dev-keys", "--json"], WITH_KEY))).created;
    expect(await chain.deploy(folder, ["hose"], WITH_KEY)).toMatchObject(failure("nothing named hose to deploy"));
    const house = await created("house");
    expect(house).toEqual(expect.arrayContaining(["HouseRandomVerifier", "House"]));
    expect(house).not.toContain("RpsCommitVerifier");

    const rest = await created();
    expect(rest).toEqual(expect.arrayContaining(["RockPaperScissors", "HuntingTheWolf", "PokerTable"]));
    expect(rest.filter((name: string) => [...house, "PlayChips"].includes(name))).toEqual([]);
  });
});

describe("the script for `hardhat run`", () => {
  symlinkSync(packagePath("node_modules"), join(root, "node_modules"), "junction");
  const hardhatRun = (network: string, env = {}) => {
    const files = ["--config", packagePath("hardhat.config.ts"), "--tsconfig", packagePath("tsconfig.json")];
    const args = ["run", packagePath("scripts/deploy.ts"), "--no-compile", "--network", network, ...files];
    return run(root, process.execPath, [packagePath("node_modules/hardhat/internal/cli/bootstrap.js"), ...args], {
      HARDHAT_DISABLE_TELEMETRY_PROMPT: "true",
      CI: "true",
      ...env,
    });
  };

  test("deploys the named verifier to Hardhat's own chain, and records nothing", async () => {
    const output = await outputOf(hardhatRun("hardhat", { SHEEPSKIN_DEPLOY: "split" }));
    expect(output).toMatch(/^SplitVerifier +0x\w{40} +deployed +development key\n\nNot recorded/);
    expect(existsSync(join(root, `deployments/${LOCAL}.json`))).toBe(false);
  });

  test("deploys to the local chain, where a proof then passes", async () => {
    const chain = await node(LOCAL);
    await outputOf(hardhatRun("localhost", { CHAIN_PORT: chain.port }));
    expect(await chain.acceptsProof(root)).toBe(true);
  });

  test("refuses a development key on a real chain", async () => {
    const chain = await node(MAINNET);
    const env = { ...WITH_KEY, SHEEPSKIN_RPC_URL: chain.url, SHEEPSKIN_ALLOW_DEV_KEYS: "1" };
    expect(await hardhatRun("remote", env)).toMatchObject(failure("split has a development key"));
    expect(await chain.sent()).toBe(0);
  });
});
