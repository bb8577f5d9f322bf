import { describe, expect, it } from "vitest";
import { encodeWolfKill, encodeWolfShot } from "../../games/wolf/inputs.js";
import { type Board, kill, livingSheep, neighbours, packBoard, shoot, withCorpse } from "../../games/wolf/rules.js";
import { SCALAR_MODULUS as r } from "../../prover/groth16/bn254.js";
import { expectOnlyRuleStops } from "../support/forgery.js";
import { expectCircuitsToFollowRules, shepherdKill, wolfKill } from "./wolf-agreement.js";
import { OPENING, seededBoard, turn, unlessRefused } from "./wolf-boards.js";

const boardOf = (text: string): Board =>
  text.split("/").map((row) => [...row].map((cell) => (cell === "X" ? cell : Number(cell))));

/** Sheep 8 * row + column + 1 in each cell. */
const FULL: Board = Array.from({ length: 8 }, (_, row) => Array.from({ length: 8 }, (_, at) => 8 * row + at + 1));

it("keeps both circuits under the 1,020 constraints of the smaller domain", () => {
  wolfKill.expectConstraints(966);
  shepherdKill.expectConstraints(500);
  const shared = ["context", "commitment", "board[0]", "board[1]"];
  expect(wolfKill.info.publicSignals).toEqual(["killed", ...shared]);
  expect(shepherdKill.info.publicSignals).toEqual(["killed", "wasWolf", ...shared]);
});

it("satisfies the real R1CS with a kill, a pass, a miss and a hit", async () => {
  expect((await wolfKill.forge({ ...turn(FULL, 1), victim: 10 })).satisfiesR1cs()).toBe(true);
  expect((await wolfKill.forge({ ...turn(boardOf("1X2"), 1), victim: 0 })).satisfiesR1cs()).toBe(true);
  for (const target of [1, 40]) {
    expect((await shepherdKill.forge({ ...turn(FULL, 40), target })).satisfiesR1cs()).toBe(true);
  }
});

describe("agreement with the TypeScript rules", () => {
  it.each([
    [1, 1, 0],
    [1, 8, 2],
    [8, 1, 2],
    [3, 3, 5],
    [2, 8, 3],
    [5, 3, 1],
  ])("holds for every wolf and victim of a %ix%i board with %i gaps in ten", (rows, columns, gaps) => {
    expectCircuitsToFollowRules(seededBoard(rows, columns, gaps));
  });

  it.each([1, 8, 57, 64, 32, 33])("holds for a wolf in the corner or edge cell %i of 8x8", (wolf) => {
    const signals = turn(FULL, wolf);
    const victims = [0, ...livingSheep(FULL)].filter((victim) =>
      unlessRefused(() => wolfKill.run({ ...signals, victim })),
    );
    expect(victims).toEqual(neighbours(FULL, wolf));
  });

  it("replays the original 3x3 game", () => {
    const wolf = 7;
    const rounds = [
      { board: "243/517/896", victim: 1, target: null, after: "243/5X7/896" },
      { board: "472/3X6/589", victim: 6, target: 2, after: "47X/3XX/589" },
      { board: "49X/8XX/537", victim: 3, target: 7, after: "49X/8XX/5XX" },
    ];
    const hits: unknown[] = [];
    let board = boardOf(rounds[0]!.board);
    for (const { victim, target, after, ...round } of rounds) {
      expect(livingSheep(boardOf(round.board)).sort()).toEqual(livingSheep(board).sort());
      board = boardOf(round.board);
      const { input } = encodeWolfKill({ ...OPENING, wolf, board, victim });
      expect(wolfKill.run(input)).toEqual({ killed: BigInt(victim) });
      board = kill(board, wolf, victim);
      if (target !== null) {
        const { killed, wasWolf } = shepherdKill.run(encodeWolfShot({ ...OPENING, wolf, board, target }).input);
        expect(killed).toBe(BigInt(target));
        hits.push(wasWolf);
        board = shoot(board, wolf, target).board;
      }
      expect(board).toEqual(boardOf(after));
    }
    expect(hits).toEqual([0n, 1n]);
    expect(livingSheep(board)).toEqual([4, 9, 8, 5]);
  });
});

describe("wolfKillSheep has no witness for", () => {
  const NEXT_TO = "the victim is next to the wolf";
  const forge = (board: Board, wolf: number, victim: number, rule: string, signals = {}) =>
    expectOnlyRuleStops(wolfKill, { ...turn(board, wolf), victim }, rule, signals);

  it.each([
    ["a victim two cells away", 1, 3],
    ["a victim a knight's move away", 1, 11],
    ["a victim in the far corner", 1, 64],
    ["the wolf as its own victim", 28, 28],
    ["a wrap from the end of a row to the start of the next", 8, 9],
    ["a wrap from the start of a row to its end", 9, 16],
    ["a wrap from the top row to the bottom", 4, 60],
  ])("%s", async (_, wolf, victim) => {
    expect((await forge(FULL, wolf, victim, NEXT_TO)).outputs).toEqual({ killed: BigInt(victim) });
  });

  it("a wrap on a board narrower than the grid", async () => {
    await forge(boardOf("123/456"), 3, 4, NEXT_TO);
  });

  it.each([
    ["8", 8, 1, 8, 0],
    ["-1", 1, 8, r - 1n, 7],
  ])("a wrap by way of a column %s", async (_, wolf, victim, victimColumn, picked) => {
    await forge(FULL, wolf, victim, "picked[i] * (index - i) === 0", {
      victimColumn,
      [`PickLine#4.picked[${picked}]`]: 1,
    });
  });

  it("a distant victim said to stand next to the wolf", async () => {
    await forge(FULL, 1, 64, "the victim is alive", { victimRow: 1, victimColumn: 1 });
  });

  it("a dead victim", async () => {
    await forge(withCorpse(FULL, 2), 1, 2, "the victim is alive", { victimRow: 0, victimColumn: 1 });
  });

  it("a dead wolf", async () => {
    await forge(withCorpse(FULL, 10), 10, 11, "the wolf is alive", { wolfRow: 1, wolfColumn: 1 });
  });

  it("a wolf 0 that hides on bare ground, where no shot can find it", async () => {
    await forge(boardOf("102"), 0, 2, "the wolf is alive", { wolfRow: 0, wolfColumn: 1 });
  });

  it.each([1, 2, 3, 4, 6, 7, 8, 9])('a false "no neighbour" beside only sheep %i', async (neighbour) => {
    const board = boardOf("123/456/789".replace(new RegExp(`[^5${neighbour}/]`, "g"), "X"));
    await forge(board, 5, 0, "the wolf passes only with no living neighbour");
  });

  it('a false "no neighbour" read from another board', async () => {
    const [withoutNeighbour] = packBoard(boardOf("1X3"));
    const bits = Array.from({ length: 224 }, (_, bit) => (withoutNeighbour >> BigInt(bit)) & 1n);
    await forge(boardOf("123"), 1, 0, "the board is 64 cells of 7 bits", { "UnpackBoard.Num2Bits[0].out": bits });
  });

  it("a lone wolf that passes and kills at once", async () => {
    await forge(boardOf("1X3"), 1, 3, "in * out === 0", { "IsZero.inv": 0 });
  });

  it("another wolf than the committed one", async () => {
    await expectOnlyRuleStops(wolfKill, { ...turn(FULL, 1), wolf: 63, victim: 64 }, "the commitment opens");
  });
});

describe("shepherdKillSheep has no witness for", () => {
  const forge = (board: Board, wolf: number, target: number, rule: string, signals = {}) =>
    expectOnlyRuleStops(shepherdKill, { ...turn(board, wolf), target }, rule, signals);

  it("a hit denied", async () => {
    const { outputs } = await forge(FULL, 40, 40, "a shot at the wolf is admitted", { wasWolf: 0 });
    expect(outputs).toEqual({ killed: 40n, wasWolf: 0n });
  });

  it("a miss called a hit", async () => {
    const { outputs } = await forge(FULL, 40, 41, "a shot at a sheep is no hit", { wasWolf: 1, inverse: 0 });
    expect(outputs).toEqual({ killed: 41n, wasWolf: 1n });
  });

  it("a hit denied by opening another wolf", async () => {
    const input = { ...turn(FULL, 40), wolf: 41, target: 40 };
    expect((await expectOnlyRuleStops(shepherdKill, input, "the commitment opens")).outputs.wasWolf).toBe(0n);
  });

  it("a dead target", async () => {
    await forge(withCorpse(FULL, 5), 40, 5, "the target is alive");
  });

  it("bare ground as the target", async () => {
    await forge(boardOf("102"), 1, 0, "the target is alive");
  });

  it("a dead target read from a cell that does not hold it", async () => {
    await forge(withCorpse(FULL, 5), 40, 5, "the board is 64 cells of 7 bits", { "ReadCell.piece[0]": 5 });
  });

  it("a target made of two cells", async () => {
    const joined = 1 + 2 * 128;
    await forge(boardOf("12"), 1, joined, "_ <== Num2Bits(7)(piece[0])", {
      "ReadCell.piece[0]": joined,
      "ReadCell.beside[0]": 0,
    });
  });
});
