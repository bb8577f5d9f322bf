import { toBeHex, toQuantity } from "ethers";
import { expect, it, onTestFinished, vi } from "vitest";
import { DoublerClient, RouletteClient } from "../../../games/house/index.js";
import { startHouseKeeper } from "../../../games/house/node/keeper.js";
import { proverFor } from "../../support/provers.js";
import { deployHouse } from "./real-house.js";
import { eth } from "./rigged-house.js";

const GWEI = 10n ** 9n;

it("the largest flood of smallest bets leaves the keeper richer, though the base fee then rises by half", async () => {
  const { chain, as, keeperOptions } = await deployHouse();
  await (await startHouseKeeper(keeperOptions)).stop();
  const [doubler, roulette] = [new DoublerClient(as(1)), new RouletteClient(as(1))];
  const keeperAddress = keeperOptions.signer.address;
  const wealth = async () => (await chain.provider.getBalance(keeperAddress)) + (await doubler.credit(keeperAddress));
  const before = await wealth();
  const setBaseFee = (gwei: bigint) =>
    chain.provider.send("hardhat_setNextBlockBaseFeePerGas", [toQuantity(gwei * GWEI)]);

  // Each pays the least fee that is taken, and each flip is for a new address, whose first credit is the dearest.
  const paying = async (gas: bigint, stakes: bigint) => {
    await setBaseFee(40n);
    return { value: stakes + gas * 80n * GWEI, gasLimit: 5_000_000, gasPrice: 40n * GWEI };
  };
  for (let seat = 1; seat < 128; seat++) {
    await doubler.contract.flip(toBeHex(0x1000 + seat, 20), eth(0.001), await paying(380_000n, eth(0.001)));
  }
  const chips = Array(100).fill({ kind: 0, choice: 1, stake: eth(0.001) });
  await roulette.contract.placeBets(chips, await paying(100n * 30_000n, eth(0.1)));
  await roulette.contract.spin(1, await paying(380_000n, 0n));
  expect(await doubler.credit()).toBe(0n);

  // About a block for each batch, as on a real chain.
  await chain.provider.send("evm_setAutomine", [false]);
  const keeper = await startHouseKeeper({ ...keeperOptions, provers: proverFor });
  onTestFinished(() => keeper.stop());
  const nonce = (block: string) => chain.provider.getTransactionCount(keeperAddress, block);
  let looks = 0;
  const mineUntilSettled = async () => {
    // Mining at every look would use up the 256 blocks on a slow machine.
    if ((await nonce("pending")) - (await nonce("latest")) >= 16 || ++looks % 20 === 0) {
      await setBaseFee(60n);
      await chain.mine();
    }
    expect(await doubler.contract.isIdle()).toBe(true);
  };
  await vi.waitFor(mineUntilSettled, { timeout: 500_000, interval: 250 });
  await keeper.stop();
  expect((await doubler.events({})).filter(({ name }) => name === "Answered")).toHaveLength(128);
  expect(await wealth()).toBeGreaterThan(before);
}, 600_000);
