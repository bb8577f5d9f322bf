import { dirname } from "node:path";
import { expect, it } from "vitest";
import { writeProject } from "../../support/circom-project.js";
import { sheepskin } from "../../support/cli.js";

const circuit = (assign: string) => `pragma circom 2.2.0;
template Square() {
  signal input x;
  signal output y ${assign} x * x;
}
component main = Square();`;

const root = dirname(
  writeProject({
    "input.json": '\uFEFF{\r\n"x": "0XA"\r\n}\r\n',
    "misspelt.json": '{"z": 10}',
    "circuits/loose.circom": circuit("<--"),
    "circuits/sound.circom": circuit("<=="),
  }),
);

it("exits with 1 at a fault, and gives the second witness as JSON", async () => {
  const { status, stdout } = await sheepskin(root, "check", "loose", "input.json", "--json");
  expect(status).toBe(1);
  const free = { name: "y", honest: "100", second: "101", file: "circuits/loose.circom", line: 4 };
  expect(JSON.parse(stdout)).toMatchObject({ circuit: "loose", faults: [{ input: { x: "10" }, free: [free] }] });
});

it("exits with 0 at a pass, and says that it is no proof", async () => {
  expect(await sheepskin(root, "check", "circuits/sound.circom", "input.json")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/no second witness.*\nA pass is no proof of soundness/),
  });
});

it("does not pass a misshapen input", async () => {
  expect(await sheepskin(root, "check", "sound", "misspelt.json")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('lacks x and has the unknown signal "z"'),
  });
});
