import { expect } from "vitest";
import type { SignalOverrides, TestCircuit } from "../../toolkit/testing/index.js";

/** Shows both halves of a forgery: the circuit less one rule accepts it, and the real R1CS does not. */
export async function expectOnlyRuleStops(
  circuit: TestCircuit,
  input: object,
  rule: string,
  signals?: SignalOverrides,
) {
  const forgery = await circuit.expectForgeryFails(input, rule, signals);
  expect({ withoutTheRule: forgery.satisfiesWithout(rule), realR1cs: forgery.satisfiesR1cs() }).toEqual({
    withoutTheRule: true,
    realR1cs: false,
  });
  return forgery;
}
