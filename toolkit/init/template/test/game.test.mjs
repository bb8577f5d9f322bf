import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { loadCircuit, startChain } from "sheepskin/testing";
import { answer, HINTS, hide, proofOf } from "../hider.mjs";

const [circuit, chain] = await Promise.all([loadCircuit("hint"), startChain()]);

describe("the circuit", () => {
  const input = { context: 1, guess: 50, number: 73, salt: 2 };

  test("gives each hint", () => {
    const hints = [72, 73, 74].map((guess) => HINTS[circuit.run({ ...input, guess }).hint]);
    assert.deepEqual(hints, ["higher", "correct", "lower"]);
  });

  // A cheat does not run your witness generator, so these hold a forged witness against the constraints.
  test("refuses a number that no guess could find", async () => {
    await circuit.expectForgeryFails({ ...input, number: 0 }, "the number is at least 1");
    await circuit.expectForgeryFails({ ...input, number: 101 }, "the number is at most 100");
  });

  test("refuses a false hint", async () => {
    await circuit.expectForgeryFails(input, "the hint is true", { hint: HINTS.indexOf("lower") });
  });
});

const { HigherOrLower: game } = await chain.deployProject();

describe("the game", () => {
  const [hider, seeker] = chain.accounts;
  const winnerOf = async ({ id }) => (await game.games(id)).winner;
  const errorOf = async (call) => (await chain.revertOf(call)).name;

  async function hintsFor(hidden, guesses) {
    const hints = [];
    for (const guess of guesses) {
      await game.connect(seeker).guess(hidden.id, guess);
      hints.push((await answer(game, circuit, hidden)).hint);
    }
    return hints;
  }

  test("goes to a seeker who finds the number", async () => {
    const hidden = await hide(game, circuit, seeker, 73);
    assert.deepEqual(await hintsFor(hidden, [50, 75, 73]), ["higher", "lower", "correct"]);
    assert.equal(await winnerOf(hidden), seeker.address);
  });

  test("goes to the hider after six misses", async () => {
    const hidden = await hide(game, circuit, seeker, 100);
    await hintsFor(hidden, [1, 2, 3, 4, 5, 6]);
    assert.equal(await winnerOf(hidden), hider.address);
    assert.equal(await errorOf(game.connect(seeker).guess(hidden.id, 100)), "GameNotOpen");
  });

  test("goes against a hider who lies, changes the number or stalls", async () => {
    const hidden = await hide(game, circuit, seeker, 73);
    await game.connect(seeker).guess(hidden.id, 73);
    for (const number of [73, 74]) {
      const proof = proofOf(await circuit.prove({ ...hidden.secret, number, guess: 73 }));
      assert.equal(await errorOf(game.answer(hidden.id, HINTS.indexOf("higher"), proof)), "InvalidProof");
    }
    assert.equal(await errorOf(game.guess(hidden.id, 1)), "NotYourTurn");
    assert.equal(await errorOf(game.enforceDeadline(hidden.id)), "DeadlineNotPassed");
    await chain.advanceTime((await game.TURN_TIME()) + 1n);
    await game.enforceDeadline(hidden.id);
    assert.equal(await winnerOf(hidden), seeker.address);
  });
});
