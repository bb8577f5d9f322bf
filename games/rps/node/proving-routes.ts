import { Type } from "typebox";
import type { RoutePlugin } from "../../../prover/service/plugin.js";
import { Fields, ProofAnswerWith } from "../../../prover/service/schemas.js";
import { Context, FreshSalt, Opening } from "../../common/node/opening-schemas.js";
import { encodeRpsCommit } from "../inputs.js";

export const rpsProvingRoutes: RoutePlugin = (app, { prove }) => {
  const schema = {
    tags: ["games"],
    summary: "Commit to a move, with a proof that it is rock, paper or scissors",
    body: Fields(
      { context: Context, move: Type.String({ description: '"rock", "paper" or "scissors".' }), salt: FreshSalt },
      { examples: [{ context: "1", move: "rock" }] },
    ),
    response: { 200: ProofAnswerWith(Opening) },
  };
  app.post("/v1/games/rps/commit", { schema }, async ({ body }, reply) => {
    const { input, commitment, salt } = encodeRpsCommit(body);
    return { ...(await prove(reply, "rpsCommit", input)), commitment: `${commitment}`, salt: `${salt}` };
  });
};
