import type { Game } from "../../common/node/game.js";

export const house: Game = { name: "house", plan: { name: "house", steps: [] }, plays: [] };
