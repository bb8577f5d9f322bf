import { Type } from "typebox";
import type { RoutePlugin } from "../../prover/service/plugin.js";

/** `POST /v1/games/:game/bots`. `seatBot` resolves to the bot's address once it has its seat. */
export function botRoutes(seatBot: (game: string, id: bigint) => Promise<string>): RoutePlugin {
  const id = Type.Union(
    [Type.String({ pattern: "^[0-9]{1,20}$" }), Type.Integer({ minimum: 0, maximum: Number.MAX_SAFE_INTEGER })],
    { description: "The waiting game, match or table" },
  );
  const schema = {
    tags: ["games"],
    summary: "Seat a bot in a waiting game (local chain only)",
    params: Type.Object({ game: Type.String({ pattern: "^[a-z]{1,32}$" }) }),
    body: Type.Object({ id }, { additionalProperties: false }),
    response: { 200: Type.Object({ id: Type.String(), address: Type.String() }) },
  };
  return (app) => {
    app.post("/v1/games/:game/bots", { config: { access: "open" }, schema }, async ({ params, body }) => ({
      id: String(body.id),
      address: await seatBot(params.game, BigInt(body.id)),
    }));
  };
}
