import { explainChainError } from "../../games/common/chain-errors.js";
import { POKER_ERRORS } from "../../games/poker/errors.js";
import { SheepskinError } from "../../prover/errors.js";
import type { TestChain } from "../../toolkit/chain/test-chain.js";
import { readHand } from "./phh.js";
import { LooseRaise, replayHand } from "./replay-hand.js";
import { ScriptedTables } from "./scripted-tables.js";

export interface Verdict {
  passed: boolean;
  /** Why it failed, or what it took to pass. */
  remark?: string;
}

/** Returns a function that plays one hand of a PHH file at a new table. */
export async function startReplayer(chain: TestChain): Promise<(record: unknown) => Promise<Verdict>> {
  const tables = await ScriptedTables.deploy(chain);
  const reopeningTables = await ScriptedTables.deploy(chain, "ReopeningTable");

  async function replay(record: unknown): Promise<Verdict> {
    const hand = readHand(record);
    try {
      await replayHand(tables, hand);
      return { passed: true };
    } catch (error) {
      if (!(error instanceof LooseRaise)) throw error;
      await replayHand(reopeningTables, hand, { reopen: true });
      return { passed: true, remark: `${error.message} It was replayed with the betting reopened.` };
    }
  }

  return (record) =>
    replay(record).catch((error) => {
      const explained = explainChainError(error, tables.contract.interface, POKER_ERRORS);
      if (explained instanceof SheepskinError) return { passed: false, remark: explained.message };
      throw explained;
    });
}
