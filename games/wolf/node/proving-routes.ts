import { Type } from "typebox";
import type { RoutePlugin } from "../../../prover/service/plugin.js";
import { Fields, ProofAnswerWith } from "../../../prover/service/schemas.js";
import { Context, FreshSalt, Opening, Salt } from "../../common/node/opening-schemas.js";
import { commitWolf, encodeWolfKill, encodeWolfShot } from "../inputs.js";
import type { Board } from "../rules.js";

const tags = ["games"];
const Wolf = Type.Integer({ description: "The number of the sheep that is the wolf." });
const Position = {
  context: Context,
  wolf: Wolf,
  salt: Salt,
  // The rules read the rows, and say which cell is wrong.
  board: Type.Unsafe<Board>({
    type: "array",
    items: {},
    description: 'Rows of sheep numbers, with "X" for a corpse and 0 for bare ground.',
  }),
};
const example = {
  context: "1",
  wolf: 1,
  salt: "42",
  board: [
    [1, 2, 0],
    [3, "X", 4],
  ],
};

const commit = {
  tags,
  summary: "Commit to which sheep is the wolf",
  body: Fields({ context: Context, wolf: Wolf, salt: FreshSalt }, { examples: [{ context: "1", wolf: 1 }] }),
  response: { 200: Type.Object(Opening) },
};

const SheepOrNone = Type.Unsafe<number | null>({
  type: ["integer", "null"],
  description: "A sheep's number, or null when the wolf has no live neighbour.",
});

const kill = {
  tags,
  summary: "Prove that the wolf kills a neighbour, or has none",
  body: Fields({ ...Position, victim: SheepOrNone }, { examples: [{ ...example, victim: 2 }] }),
  response: { 200: ProofAnswerWith({ killed: SheepOrNone }) },
};

const shot = {
  tags,
  summary: "Prove whether the shepherd's target was the wolf",
  body: Fields(
    { ...Position, target: Type.Integer({ description: "The number of the sheep that is shot." }) },
    { examples: [{ ...example, target: 4 }] },
  ),
  response: { 200: ProofAnswerWith({ killed: Type.Integer(), wasWolf: Type.Boolean() }) },
};

export const wolfProvingRoutes: RoutePlugin = (app, { prove }) => {
  app.post("/v1/games/wolf/commit", { schema: commit }, async ({ body }) => {
    const { commitment, salt } = commitWolf(body);
    return { commitment: `${commitment}`, salt: `${salt}` };
  });

  app.post("/v1/games/wolf/kill", { schema: kill }, async ({ body }, reply) => {
    const { input, killed } = encodeWolfKill(body);
    return { ...(await prove(reply, "wolfKillSheep", input)), killed };
  });

  app.post("/v1/games/wolf/shot", { schema: shot }, async ({ body }, reply) => {
    const { input, killed, wasWolf } = encodeWolfShot(body);
    return { ...(await prove(reply, "shepherdKillSheep", input)), killed, wasWolf };
  });
};
