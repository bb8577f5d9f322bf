// iden3's container for zkey, r1cs and wtns files: a magic word, a version, then (id, length, body) sections.
import { joinBytes, lengthOf } from "../bytes.js";
import { ArtifactError } from "../errors.js";
import { ELEMENT_BYTES, elementAt, elementBytes } from "./bn254.js";

export type BinFileKind = "zkey" | "r1cs" | "wtns";

const VERSIONS: Record<BinFileKind, number> = { zkey: 1, r1cs: 1, wtns: 2 };

/** Reads forward through bytes, and checks each length against what is there before anything is allocated. */
export class Reader {
  readonly #kind: BinFileKind;
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  #offset = 0;

  constructor(kind: BinFileKind, bytes: Uint8Array) {
    this.#kind = kind;
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  damaged(reason: string): ArtifactError {
    return new ArtifactError(`The ${this.#kind} file is damaged: ${reason}`);
  }

  u32(): number {
    return this.#view.getUint32(this.#advance(4), true);
  }

  u64(): number {
    return this.u32() + this.u32() * 2 ** 32;
  }

  bytes(length: number): Uint8Array {
    return this.#bytes.subarray(this.#advance(length), this.#offset);
  }

  /** The rest of a section, whose length the header has already fixed. */
  rest(length: number): Uint8Array {
    const left = this.#bytes.length - this.#offset;
    if (left !== length) throw this.damaged(`a section holds ${left} bytes where its header implies ${length}`);
    return this.bytes(length);
  }

  element(): bigint {
    return elementAt(this.#view, this.#advance(ELEMENT_BYTES));
  }

  /** Reads a field's description, and refuses any but BN254's. */
  expectField(modulus: bigint): void {
    if (this.u32() !== ELEMENT_BYTES || this.element() !== modulus) {
      throw new ArtifactError(`The ${this.#kind} file is for another curve; only BN254 (bn128) is supported`);
    }
  }

  #advance(length: number): number {
    if (length > this.#bytes.length - this.#offset) throw this.damaged("it is cut short");
    this.#offset += length;
    return this.#offset - length;
  }
}

/** Returns a function from a section's id to a reader of that section. */
export function openBinFile(kind: BinFileKind, bytes: Uint8Array): (id: number) => Reader {
  if (new TextDecoder().decode(bytes.subarray(0, 4)) !== kind) {
    throw new ArtifactError(`This is not a ${kind} file: it does not start with "${kind}"`);
  }
  const file = new Reader(kind, bytes.subarray(4));
  const version = file.u32();
  if (version > VERSIONS[kind]) throw new ArtifactError(`Version ${version} of the ${kind} format is not supported`);
  const sections = new Map<number, Uint8Array>();
  for (let left = file.u32(); left > 0; left--) {
    const id = file.u32();
    if (sections.has(id)) throw file.damaged(`section ${id} appears twice`);
    sections.set(id, file.bytes(file.u64()));
  }
  return (id) => {
    const section = sections.get(id);
    if (!section) throw file.damaged(`section ${id} is missing`);
    return new Reader(kind, section);
  };
}

export function u32Bytes(...values: number[]): Uint8Array {
  return new Uint8Array(Uint32Array.from(values).buffer);
}

export function fieldDescription(modulus: bigint): Uint8Array[] {
  return [u32Bytes(ELEMENT_BYTES), elementBytes(modulus)];
}

/** Each section is a list of parts to join. Ids count from 1. */
export function writeBinFile(kind: BinFileKind, sections: Uint8Array[][]): Uint8Array {
  return joinBytes([
    new TextEncoder().encode(kind),
    u32Bytes(VERSIONS[kind], sections.length),
    ...sections.flatMap((section, index) => [u32Bytes(index + 1, lengthOf(section), 0), ...section]),
  ]);
}
