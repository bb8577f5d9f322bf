import type { Contract } from "ethers";
import { expect, it } from "vitest";
import { ScriptedTables } from "../../../scripts/replay/scripted-tables.js";
import { startChain } from "../../support/chain.js";
import { playSessions } from "./random-play.js";

it("conserves chips over many sessions, which between them meet every turn of events", async () => {
  const tables = await ScriptedTables.deploy(await startChain());
  const seen = await playSessions(tables, tables.token as Contract, 40);
  const turns = ["HandShown", "BetReturned", "TimedOut", "HandVoided", "SeatVacated", "ChipsWithdrawn"];
  expect([...seen.keys()]).toEqual(expect.arrayContaining(turns));
  expect(seen.get("PotAwarded"), "side pots").toBeGreaterThan(seen.get("HandEnded")!);
});
