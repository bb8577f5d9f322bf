import type { DuelKind } from "../duel/kind.js";

export const RPS: DuelKind = { path: "rps", noun: "game", plural: "games" };
