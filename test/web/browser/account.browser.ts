import { readFile } from "node:fs/promises";
import { expect } from "vitest";
import { LOCAL_CHAIN_ID } from "../../../prover/deployment/local-chain.js";
import { test } from "./fixtures.js";
import { installWallet } from "./mock-wallet.js";
import type { Visitor } from "./visitor.js";

const RESULT = /^(You win|You lose|A draw)/;

async function useWallet(visitor: Visitor, { address }: { address: string }) {
  await visitor.chooseAccount("Mock Wallet");
  await visitor.page.getByTitle(`Account ${address}`).waitFor();
}

async function importSecrets(visitor: Visitor, text: string) {
  const file = { name: "secrets.json", mimeType: "application/json", buffer: Buffer.from(text) };
  await visitor.page.locator("input[type=file]").setInputFiles(file);
}

test("a wallet on the wrong network is told so, and switched", async ({ visit }) => {
  const ann = await visit();
  const wallet = await installWallet(ann, 1);
  await ann.open("/tricks");
  await ann.chooseAccount("Mock Wallet");
  await ann.sees("Mock Wallet is on chain 1, but these games are on chain 31337.");
  expect(await ann.button("Set trick").count()).toBe(0);

  await ann.click("Switch network");
  await ann.button("Set trick").waitFor();
  expect(await ann.address()).toBe(wallet.address);
  await ann.page.reload();
  expect(await ann.address()).toBe(wallet.address);
});

test("a refused signature loses nothing, and is not asked for again unbidden", async ({ visit }) => {
  const ann = await visit();
  const wallet = await installWallet(ann, LOCAL_CHAIN_ID);
  await ann.open("/rps");
  await useWallet(ann, wallet);
  await ann.pick("rock");
  wallet.refusing = "eth_sendTransaction";
  await ann.click("Play a bot");
  await ann.isTold(/The request was declined in the wallet/);
  expect(await ann.site.chain.getBalance(wallet.address)).toBe(5n * 10n ** 18n);

  wallet.refusing = "";
  await ann.offerGame();
  wallet.refusing = "eth_sendTransaction";
  await ann.click("Seat a bot");
  await ann.sees(/is waiting for your move/);
  await ann.isTold(/Your opponent has revealed/);
  expect(wallet.refusals).toBe(2);

  wallet.refusing = "";
  await ann.click("Try again");
  await ann.headline(RESULT);
});

test("a wallet signs for its poker cards, and may ask again after refusing", async ({ visit }) => {
  const ann = await visit();
  const wallet = await installWallet(ann, LOCAL_CHAIN_ID);
  await ann.open("/poker");
  await useWallet(ann, wallet);
  await ann.click(/^Buy in for/);
  wallet.refusing = "eth_signTypedData_v4";
  await ann.click("Deal a hand");
  await ann.sees("You have not got your cards");
  wallet.refusing = "";
  await ann.click("Ask again");
  await ann.page.locator("[data-own=true]").getByRole("img", { name: / of / }).nth(1).waitFor();
});

test("exported secrets let another browser finish a game, and a damaged file is refused", async ({ visit }) => {
  const [laptop, phone] = [await visit(), await visit()];
  await laptop.open("/rps");
  await laptop.pick("scissors");
  const game = await laptop.offerGame();
  const address = await laptop.address();
  await laptop.open("/settings");
  const [download] = await Promise.all([laptop.page.waitForEvent("download"), laptop.click("Export secrets")]);
  const exported = await readFile(await download.path(), "utf8");
  await laptop.leave();

  await phone.open("/settings");
  await importSecrets(phone, exported.slice(0, -20));
  await phone.isTold(/secrets\.json.*JSON/);
  // As Notepad saves it.
  await importSecrets(phone, `\uFEFF${exported.replaceAll("\n", "\r\n")}`);
  await phone.isTold(/Imported 2 secrets/);
  await importSecrets(phone, exported);
  await phone.isTold(/This browser already has all of those secrets/);

  await phone.chooseAccount(new RegExp(`^${address.slice(0, 6)}…${address.slice(-4)}`));
  await phone.page.goto(game);
  await phone.sees("Scissors, sealed");
  await phone.click("Seat a bot");
  await phone.headline(RESULT);
});

test("a prover service sees a move only after the setting has said that it will", async ({ visit, site }) => {
  const ann = await visit();
  ann.trustedUrl = `${site.url}/v1/circuits/rpsCommit/prove`;
  await ann.open("/settings");
  await ann.pick(/On a prover service/);
  await ann.sees("The service will see your move");
  await ann.click("Use this service");
  await ann.isTold(/Proofs are now made on the service/);
  await ann.open("/rps");
  await ann.pick("paper");
  await ann.offerGame();
  await ann.sees(new RegExp(`^Proved in \\d+ ms on ${new URL(site.url).host}$`));
  expect(await ann.requestsWithSecrets()).toHaveLength(1);
  expect(ann.page.workers()).toEqual([]);
});

test("off the local chain there are no test accounts", async ({ visit, site }) => {
  const ann = await visit();
  const deployment = await (await fetch(`${site.url}/v1/deployment`)).json();
  await ann.page.route("**/v1/deployment", (route) => route.fulfill({ json: { ...deployment, chainId: 8453 } }));
  await ann.open("/rps");
  await ann.sees("No wallet was found in this browser. Install one");
  await ann.click("No account");
  await ann.page.getByRole("menu").waitFor();
  expect(await ann.page.getByRole("menuitem").count()).toBe(0);
  expect(await ann.secrets()).toEqual([]);
});
