// A user's project, as small as still has a circuit, a contract that uses its verifier, and a plan.
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readZkey, writeZkey } from "../../prover/groth16/zkey.js";
import { writeProject } from "./circom-project.js";

/** Its public signals are `sealed`, which is `factor * salt²`, and `total`. */
export const splitCircuit = (factor = 1) => `pragma circom 2.2.0;
template Split() {
    signal input total;
    signal input parts[2];
    signal input salt;
    signal output sealed;
    parts[0] * parts[1] === total;
    sealed <== ${factor} * salt * salt;
}
component main {public [total]} = Split();
`;

export const SPLIT_INPUT = { total: 21, parts: [3, 7], salt: 171 };

export const BOARD_CONTRACT = `// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

interface IVerifier {
    function verifyProof(uint256[2] calldata, uint256[2][2] calldata, uint256[2] calldata, uint256[2] calldata)
        external view returns (bool);
}

contract Board {
    IVerifier public immutable verifier;
    uint256 public fee;
    uint256 public feeChanges;

    error TooHigh(uint256 fee);

    constructor(IVerifier verifier_) {
        verifier = verifier_;
    }

    function setFee(uint256 fee_) external {
        if (fee_ > 100) revert TooHigh(fee_);
        fee = fee_;
        feeChanges++;
    }

    function accepts(uint256[2] calldata a, uint256[2][2] calldata b, uint256[2] calldata c, uint256[2] calldata signals)
        external view returns (bool)
    {
        return verifier.verifyProof(a, b, c, signals);
    }
}
`;

export const BOARD_PLAN = {
  name: "board",
  steps: [
    { deploy: "Board", args: [{ verifier: "split" }] },
    { call: "Board", method: "setFee", args: [{ setting: "fee", default: 5 }] },
  ],
};

/** Writes the project, with these files added or replaced, and gives its folder. */
export function sampleProject(files: Record<string, string | Uint8Array> = {}) {
  const first = writeProject({
    "input.json": JSON.stringify(SPLIT_INPUT),
    "circuits/split.circom": splitCircuit(),
    "contracts/Board.sol": BOARD_CONTRACT,
    "deploy.json": JSON.stringify(BOARD_PLAN),
    ...files,
  });
  return dirname(first);
}

export function save(root: string, name: string, content: string | Uint8Array) {
  writeFileSync(join(root, name), content);
  return name;
}

/** The key as it is before anyone contributes to it. */
export function withoutContribution(zkey: Uint8Array) {
  const key = readZkey(zkey);
  return writeZkey({ ...key, delta2: key.gamma2 });
}
