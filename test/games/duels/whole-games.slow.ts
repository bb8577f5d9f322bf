import { afterAll, describe, test } from "vitest";
import { ServiceClient } from "../../../prover/service/client.js";
import { deployDuels } from "../../support/duels.js";
import { builtCircuit, proverFor } from "../../support/provers.js";
import { openService } from "../../support/service.js";
import { checkRpsGame, checkWolfMatch, MOVE_PAIRS } from "./whole-games.js";

const table = await deployDuels();
const circuits = await Promise.all(["rpsCommit", "wolfKillSheep", "shepherdKillSheep"].map(builtCircuit));
const service = await openService({}, { circuits });
afterAll(service.close);

describe.each([
  ["in process", proverFor],
  ["over REST", new ServiceClient(service.url).circuit],
])("with real proofs made %s", (_, provers) => {
  test.each(MOVE_PAIRS)("%s against %s", (first, second) => checkRpsGame(table, provers, first, second));

  test.each([2, 3, 4, 5, 6, 7, 8])("a wolf match on a square field of side %i", (side) =>
    checkWolfMatch(table, provers, side, side),
  );
});
