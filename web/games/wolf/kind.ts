import type { DuelKind } from "../duel/kind.js";

export const WOLF: DuelKind = { path: "wolf", noun: "match", plural: "matches" };
