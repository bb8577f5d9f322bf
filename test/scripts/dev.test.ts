import { once } from "node:events";
import { existsSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { dirname, join } from "node:path";
import { Contract, JsonRpcProvider } from "ethers";
import { expect, onTestFinished, test } from "vitest";
import { writeProject } from "../support/circom-project.js";
import { CLI, outputOf, run, startSheepskin } from "../support/cli.js";
import { eventually } from "../support/service.js";

const emptyFolder = () => dirname(writeProject({ "notes.txt": "" }));

test("the printed curl proves a move that the deployed verifier accepts, and Ctrl-C leaves nothing running", async () => {
  const folder = emptyFolder();
  const dev = startSheepskin(folder, ["dev"], { PORT: "0", CHAIN_PORT: "0" });
  onTestFinished(async () => void (await dev.stop("SIGKILL")));
  const [, url, curl] = await dev.expectOutput("stdout", /Web app +(\S+).*?(curl [^\n]+)\n/s);

  const { calldata, commitment } = JSON.parse(await outputOf(run(folder, "sh", ["-c", curl!], { no_proxy: "*" })));
  const { rpcUrl, contracts } = await (await fetch(`${url}/v1/deployment`)).json();
  const provider = new JsonRpcProvider(rpcUrl, 31337, { staticNetwork: true, cacheTimeout: -1 });
  const { address, abi } = contracts.RpsCommitVerifier;
  const verifyProof = new Contract(address, abi, provider).getFunction("verifyProof");
  expect(await verifyProof(...calldata)).toBe(true);
  expect(await verifyProof(...calldata.slice(0, 3), [commitment, 2])).toBe(false);

  expect(Object.keys(contracts)).toEqual(
    expect.arrayContaining(["RockPaperScissors", "HuntingTheWolf", "PokerTable", "House"]),
  );
  expect(await (await fetch(url!)).text()).toContain("<title>");
  const height = await provider.getBlockNumber();
  await eventually(async () => expect(await provider.getBlockNumber()).toBeGreaterThan(height + 1));
  provider.destroy();

  expect(await dev.stop()).toBe(0);
  expect(() => dev.signalGroup(0)).toThrow("ESRCH");
  await expect(fetch(`${url}/health`)).rejects.toThrow();
});

test.each(["PORT", "CHAIN_PORT"])("a taken %s is named before anything is built", async (variable) => {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const [folder, { port }] = [emptyFolder(), server.address() as AddressInfo];
  const ports = { PORT: "0", CHAIN_PORT: "0", [variable]: `${port}` };
  const { status, stderr } = await run(folder, process.execPath, [CLI, "dev"], ports);
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(`^error: .*port ${port}: .*in use.* set ${variable}\\.\n$`));
  expect(existsSync(join(folder, ".sheepskin"))).toBe(false);
});
