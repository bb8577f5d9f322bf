import type { Game } from "../../common/node/game.js";

export const poker: Game = { name: "poker", plan: { name: "poker", steps: [] }, plays: [] };
