import { expect, test } from "vitest";
import { QueueCipher } from "../../../prover/service/queue/cipher.js";

const cipher = new QueueCipher(Buffer.alloc(32, 1));

test("a message opens only unaltered, in its own place and with its own key", () => {
  const sealed = cipher.seal("here", { salt: 7n, note: "é" });
  expect(cipher.open("here", sealed)).toEqual({ salt: "7", note: "é" });
  expect(() => cipher.open("there", sealed)).toThrow();
  expect(() => new QueueCipher(Buffer.alloc(32, 2)).open("here", sealed)).toThrow();
  for (const at of [0, 1, 40, -1]) {
    const bytes = Buffer.from(sealed, "base64");
    bytes[(at + bytes.length) % bytes.length]! ^= 1;
    expect(() => cipher.open("here", bytes.toString("base64"))).toThrow();
  }
});

test("neither a repeat nor the length tells secrets apart", () => {
  const [first, again, longer] = [1, 1, 64].map((wolf) => cipher.seal("here", { wolf }));
  expect(first!.slice(50)).not.toBe(again!.slice(50));
  expect(longer).toHaveLength(first!.length);
});
