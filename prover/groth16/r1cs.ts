import { openBinFile } from "./binfile.js";
import { SCALAR_MODULUS } from "./bn254.js";

export interface Term {
  wire: number;
  coefficient: bigint;
}

/** Holds when (a·w)(b·w) = c·w for the witness w. */
export type Constraint = [a: Term[], b: Term[], c: Term[]];

/** Wires are ordered: the constant 1, outputs, public inputs, private inputs, the rest. */
export interface R1csHeader {
  wires: number;
  outputs: number;
  publicInputs: number;
  privateInputs: number;
  constraintCount: number;
}

export interface R1cs extends R1csHeader {
  constraints: Constraint[];
}

export function readR1csHeader(bytes: Uint8Array): R1csHeader {
  const header = openBinFile("r1cs", bytes)(1);
  header.expectField(SCALAR_MODULUS);
  const counts = {
    wires: header.u32(),
    outputs: header.u32(),
    publicInputs: header.u32(),
    privateInputs: header.u32(),
  };
  header.u64(); // The count of labels, which only the symbol file needs.
  return { ...counts, constraintCount: header.u32() };
}

export function readR1cs(bytes: Uint8Array): R1cs {
  const header = readR1csHeader(bytes);
  const body = openBinFile("r1cs", bytes)(2);
  const readTerms = (): Term[] => {
    const terms: Term[] = [];
    for (let left = body.u32(); left > 0; left--) {
      const wire = body.u32();
      if (wire >= header.wires) throw body.damaged(`a constraint uses wire ${wire} of ${header.wires}`);
      terms.push({ wire, coefficient: body.element() });
    }
    return terms;
  };
  const constraints: Constraint[] = [];
  while (constraints.length < header.constraintCount) constraints.push([readTerms(), readTerms(), readTerms()]);
  return { ...header, constraints };
}
