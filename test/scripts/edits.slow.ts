// The two commands that follow edits to a project of the user's own.
import { Contract, JsonRpcProvider } from "ethers";
import { expect, onTestFinished, test } from "vitest";
import { sheepskinJson, startSheepskin } from "../support/cli.js";
import {
  BOARD_CONTRACT,
  BOARD_PLAN,
  SPLIT_INPUT,
  sampleProject,
  save,
  splitCircuit,
} from "../support/sample-project.js";
import { caller, eventually } from "../support/service.js";

function start(root: string, ...args: string[]) {
  const command = startSheepskin(root, args, { PORT: "0", CHAIN_PORT: "0", THREADS: "1" });
  onTestFinished(async () => void (await command.stop("SIGKILL")));
  return command;
}

const sealed = (factor: number) => `${factor * SPLIT_INPUT.salt ** 2}`;

test("dev deploys a user's contracts by their plan, and follows each edit", async () => {
  const root = sampleProject();
  const dev = start(root, "dev");
  const [, url, rpcUrl] = await dev.expectOutput("stdout", /API docs +(\S+)\/docs\s+Local chain +(\S+) /);
  const { call } = caller(url!);
  const provider = new JsonRpcProvider(rpcUrl, 31337, { staticNetwork: true, cacheTimeout: -1 });
  onTestFinished(() => provider.destroy());
  const board = async (method: string, ...args: unknown[]) => {
    const { address, abi } = (await call("/v1/deployment")).body.contracts.Board;
    return new Contract(address, abi, provider).getFunction(method)(...args);
  };
  const prove = async (circuit: string) => (await call(`/v1/circuits/${circuit}/prove`, { input: SPLIT_INPUT })).body;
  const first = await prove("split");
  expect([await board("accepts", ...first.calldata), await board("fee")]).toEqual([true, 5n]);

  save(root, "circuits/split.circom", splitCircuit(2));
  await dev.expectOutput("stderr", /Serving split\n/);
  const second = await prove("split");
  expect(second.signals.sealed).toBe(sealed(2));
  expect([await board("accepts", ...second.calldata), await board("accepts", ...first.calldata)]).toEqual([
    true,
    false,
  ]);

  save(root, "contracts/Board.sol", BOARD_CONTRACT.replace("fee = fee_", "fee = fe_"));
  await dev.expectOutput("stderr", /contracts\/Board\.sol:\d+.*Still serving the last build that worked/s);
  expect(await board("accepts", ...(await prove("split")).calldata)).toBe(true);
  save(root, "contracts/Board.sol", BOARD_CONTRACT.replace("fee = fee_", "fee = 2 * fee_"));
  await eventually(async () => expect(await board("fee")).toBe(10n));
  save(root, "deploy.json", JSON.stringify(BOARD_PLAN).replace('"default":5', '"default":7'));
  await eventually(async () => expect(await board("fee")).toBe(14n));

  save(root, "circuits/dropped.circom", splitCircuit(3));
  await dev.expectOutput("stderr", /Serving dropped, split\n/);
  expect((await prove("dropped")).signals.sealed).toBe(sealed(3));
  expect((await call("/v1/deployment")).body.contracts).toHaveProperty("DroppedVerifier");

  expect(await dev.stop()).toBe(0);
  expect(() => dev.signalGroup(0)).toThrow("ESRCH");
});

test("build --watch follows an include outside circuits/, and outlives an edit that does not compile", async () => {
  const rules = (factor: number) => splitCircuit(factor).replace(/component main.*/, "");
  const main = 'pragma circom 2.2.0;\ninclude "../shared/rules.circom";\ncomponent main {public [total]} = Split();\n';
  const root = sampleProject({ "circuits/split.circom": main, "shared/rules.circom": rules(1) });
  const watch = start(root, "build", "--watch");
  const nextFingerprint = async () => (await watch.expectOutput("stdout", /development key +(\w{12})/))[1]!;
  const first = await nextFingerprint();

  save(root, "shared/rules.circom", rules(2).replace("=== total", "=== totl"));
  await watch.expectOutput("stderr", /does not compile.*rules\.circom:7/s);
  save(root, "shared/rules.circom", rules(2));
  const second = await nextFingerprint();
  expect(await watch.stop()).toBe(0);

  expect(second).not.toBe(first);
  expect((await sheepskinJson(root, "build")).circuits[0].fingerprint.slice(0, 12)).toBe(second);
  expect((await sheepskinJson(root, "prove", "split", "input.json")).signals.sealed).toBe(sealed(2));
});
