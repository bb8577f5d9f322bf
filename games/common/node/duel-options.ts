import type { PlayCommand } from "./game.js";

/** The options that `DuelSession` and `DuelLobby` read. Each of the first five does one thing and exits, with no menu. */
export const DUEL_OPTIONS: NonNullable<PlayCommand["options"]> = [
  ["--bot", "play a bot (local chain only)"],
  ["--open", "open a game that anyone may join"],
  ["--invite <address>", "open a game that only this address may join"],
  ["--join <id>", "join a waiting game"],
  ["--resume", "only finish your unfinished games, and withdraw"],
  ["--stake <eth>", "what each player bets"],
];
