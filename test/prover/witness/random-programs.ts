// Circuits and values that reach every field routine of a witness program, at the edges of its short cuts.
import fc from "fast-check";
import { Fr, SCALAR_MODULUS as r } from "../../../prover/groth16/bn254.js";

const EDGES = [0, 1, 5, 6, 8, 30, 31, 32, 61, 62, 63, 64, 128, 192, 253];
const size = fc.oneof(
  fc.tuple(fc.constantFrom(...EDGES), fc.bigInt(-2n, 2n)).map(([bits, near]) => (1n << BigInt(bits)) + near),
  fc.nat(254).chain((bits) => fc.bigInt(0n, 1n << BigInt(bits))),
  fc.nat(66).chain((bits) => fc.bigInt(0n, 1n << BigInt(bits))),
  fc.bigInt(0n, 70n),
  fc.constantFrom(r / 2n, r / 2n + 1n),
);
export const element = fc.tuple(size, fc.constantFrom(1n, 1n, -1n)).map(([value, sign]) => Fr.create(sign * value));

// biome-ignore format: one list
export const OPERATORS = ["/", "\\", "%", "**", "+", "-", "*", "<<", ">>", "&", "|", "^", "==", "!=", "<", ">", "<=", ">=", "&&", "||"];

/** `\` and `%` stop the program at a divisor of 0. */
function operation(left: string, operator: string, right: string, divisor = right) {
  const plain = `${left} ${operator} ${right}`;
  return operator === "\\" || operator === "%" ? `${divisor} == 0 ? 0 : ${plain}` : plain;
}

/** circom holds a number in one of three forms: short, long and Montgomery. Every operator meets every pair of them. */
export const OPERATOR_TABLE = `pragma circom 2.0.0;
function inForm(x, form) {
  if (form == 1) return (x + (1 << 200)) - (1 << 200);
  if (form == 2) return (x * (1 / 3)) * 3;
  return x;
}
template Operators() {
  signal input a, b;
  signal output out[9][${OPERATORS.length}];
  for (var i = 0; i < 9; i++) {
    ${OPERATORS.map((operator, at) => `out[i][${at}] <-- ${operation("inForm(a, i % 3)", operator, "inForm(b, i \\ 3)", "b")};`).join("\n")}
  }
}
component main = Operators();`;

export const VARIABLES = 4;
const variable = fc.nat(VARIABLES - 1).map((index) => `v[${index}]`);
const operator = fc.constantFrom(...OPERATORS, "+", "-", "*");
const constant = element.filter((value) => value !== 0n).map(String);
const expression = fc.oneof(
  fc.tuple(variable, operator, variable).map((parts) => operation(...parts)),
  fc.tuple(variable, operator, constant).map((parts) => operation(...parts)),
  fc.tuple(constant, operator, variable).map((parts) => operation(...parts)),
  fc.oneof(
    fc.tuple(fc.constantFrom("-", "~", "!"), variable).map((parts) => parts.join("")),
    variable.map((index) => `v[${index} % ${VARIABLES}]`),
  ),
);

const STEPS = 5;

/** Short runs of random assignments, in which results feed one another in whatever form each is left. */
export function randomProgram(runs: number) {
  const steps = fc.sample(fc.noBias(fc.tuple(variable, expression)), runs * STEPS);
  const lines = steps.map(
    ([target, value], step) => `${step % STEPS ? "" : "v = start; "}${target} = ${value}; seen[${step}] = ${target};`,
  );
  return `pragma circom 2.0.0;
function run(start) {
  var v[${VARIABLES}];
  var seen[${lines.length}];
  ${lines.join("\n  ")}
  return seen;
}
template Random() {
  signal input start[${VARIABLES}];
  signal output out[${lines.length}];
  var seen[${lines.length}] = run(start);
  for (var i = 0; i < ${lines.length}; i++) out[i] <-- seen[i];
}
component main = Random();`;
}
