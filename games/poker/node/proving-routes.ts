import { Type } from "typebox";
import type { RoutePlugin } from "../../../prover/service/plugin.js";
import { Fields, ProofAnswerWith } from "../../../prover/service/schemas.js";
import { Context, FreshSalt, Opening } from "../../common/node/opening-schemas.js";
import { encodeHoleCards } from "../hole-cards.js";

export const pokerProvingRoutes: RoutePlugin = (app, { prove }) => {
  const schema = {
    tags: ["games"],
    summary: "Prove that a commitment holds two different cards, showing neither, one or both",
    body: Fields(
      {
        context: Context,
        cards: Type.Array(Type.String(), { description: 'Two cards, such as ["As", "Td"].' }),
        salt: FreshSalt,
        show: Type.Optional(
          Type.Array(Type.Boolean(), { description: "Whether to show each card, such as [true, false]." }),
        ),
      },
      { examples: [{ context: "1", cards: ["As", "Td"], show: [true, false] }] },
    ),
    response: { 200: ProofAnswerWith(Opening) },
  };
  app.post("/v1/games/poker/hole-cards", { schema }, async ({ body }, reply) => {
    const { input, commitment, salt } = encodeHoleCards(body);
    return { ...(await prove(reply, "pokerHoleCards", input)), commitment: `${commitment}`, salt: `${salt}` };
  });
};
