// Every witness program that circom writes opens with the same field routines. This links those of
// kernel/assembly/witness in their place, as the program is loaded, so that anyone's wasm gains and no file changes.
import { sha256 } from "@noble/hashes/sha2.js";
import { base64, hex } from "@scure/base";
import { ROUTINES_BASE64 } from "../../generated/routines.js";
import { joinBytes } from "../bytes.js";
import {
  HEADER_BYTES,
  numberBytes,
  openSection,
  readSections,
  redirectCalls,
  SECTION,
  type Section,
  type WasmReader,
} from "./wasm-binary.js";

/** circom's routines for BN254, to the byte. Their calls also fix how many imports come before them. */
const CIRCOM = { imports: 4, count: 81, digest: "6f86317cec6964d429f0f1861bccab4d21ef1572c1b9012db64c3c06a30c66f8" };

/** Where each routine stands among them. */
// biome-ignore format: a table
const PLACES: Record<string, number> = {
  Fr_int_inverseMod: 15, Fr_F1m_mul: 20, Fr_copy: 33, Fr_toNormal: 38, Fr_toInt: 43, Fr_add: 44, Fr_sub: 45, Fr_eq: 48,
  Fr_lt: 52, Fr_mul: 54, Fr_idiv: 55, Fr_mod: 56, Fr_pow: 59, Fr_shl: 68, Fr_shr: 69, Fr_band: 71, Fr_bor: 73, Fr_bxor: 75,
};

const FUNCTION_KIND = 0;

interface Functions {
  sections: Section[];
  typeCount: number;
  types: Uint8Array;
  /** Each function's type, by its place in `types`. */
  signatures: number[];
  bodies: Uint8Array[];
}

function readFunctions(wasm: Uint8Array): Functions {
  const sections = readSections(wasm);
  const types = openSection(sections, SECTION.types);
  return {
    sections,
    typeCount: types.number(),
    types: types.bytes(),
    signatures: openSection(sections, SECTION.functions).list((reader) => reader.number()),
    bodies: openSection(sections, SECTION.code).list((reader) => reader.block()),
  };
}

/** The names of a module's imported functions, and of those that it defines and exports, each by its place. */
function readNames(sections: Section[]): { imported: string[]; exported: string[] } {
  const readImport = (reader: WasmReader): string[] => {
    const [, name, kind] = [reader.name(), reader.name(), reader.byte(), reader.number()];
    if (kind === FUNCTION_KIND) return [name];
    // The memory's least and greatest size.
    reader.number();
    reader.number();
    return [];
  };
  const imported = openSection(sections, SECTION.imports).list(readImport).flat();
  const exported: string[] = [];
  openSection(sections, SECTION.exports).list((reader) => {
    const [name, , index] = [reader.name(), reader.byte(), reader.number()];
    exported[index - imported.length] = name;
  });
  return { imported, exported };
}

/** Our functions go after the program's. Then each that we export trades places with circom's of that name. */
function link(program: Functions): Section[] {
  const ours = readFunctions(base64.decode(ROUTINES_BASE64));
  const { imported, exported } = readNames(ours.sections);
  const end = program.bodies.length;
  const placeOf = (index: number): number => PLACES[exported[index] ?? ""] ?? end + index;
  const originalOf = (name: string): number =>
    exported.includes(name) ? end + exported.indexOf(name) : (PLACES[name] as number);
  const targets = [...imported.map(originalOf), ...ours.bodies.map((_, index) => placeOf(index))];

  const bodies = [...program.bodies];
  ours.bodies.forEach((body, index) => {
    bodies[end + index] = bodies[placeOf(index)] as Uint8Array;
    bodies[placeOf(index)] = redirectCalls(body, (callee) => CIRCOM.imports + (targets[callee] as number));
  });
  const signatures = [...program.signatures, ...ours.signatures.map((type) => program.typeCount + type)];
  const replaced: Record<number, Uint8Array[]> = {
    [SECTION.types]: [numberBytes(program.typeCount + ours.typeCount), program.types, ours.types],
    [SECTION.functions]: [signatures.length, ...signatures].map(numberBytes),
    [SECTION.code]: [numberBytes(bodies.length), ...bodies.flatMap((body) => [numberBytes(body.length), body])],
  };
  return program.sections.map(({ id, body }) => ({ id, body: replaced[id] ? joinBytes(replaced[id]) : body }));
}

/** A program that gives the same witnesses sooner. One whose routines are not the known ones comes back as it is. */
export function withFastRoutines(wasm: Uint8Array): Uint8Array<ArrayBuffer> {
  const program = readFunctions(wasm);
  const digest = hex.encode(sha256(joinBytes(program.bodies.slice(0, CIRCOM.count))));
  if (digest !== CIRCOM.digest) return wasm as Uint8Array<ArrayBuffer>;
  const sections = link(program).flatMap(({ id, body }) => [Uint8Array.of(id), numberBytes(body.length), body]);
  return joinBytes([wasm.subarray(0, HEADER_BYTES), ...sections]);
}
