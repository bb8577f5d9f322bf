// As much of WebAssembly's binary format as it takes to move functions from one module into another.
import { joinBytes, lengthOf } from "../bytes.js";

export const SECTION = { custom: 0, types: 1, imports: 2, functions: 3, exports: 7, code: 10 } as const;
export const HEADER_BYTES = 8;

export interface Section {
  id: number;
  body: Uint8Array;
}

/** Throws RangeError at the end of its bytes. */
export class WasmReader {
  offset = 0;
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get done(): boolean {
    return this.offset === this.#bytes.length;
  }

  bytes(length: number = this.#bytes.length - this.offset): Uint8Array {
    if (!(length <= this.#bytes.length - this.offset)) throw new RangeError("The module is cut short");
    this.offset += length;
    return this.#bytes.subarray(this.offset - length, this.offset);
  }

  byte(): number {
    const byte = this.#bytes[this.offset++];
    if (byte === undefined) throw new RangeError("The module is cut short");
    return byte;
  }

  /** Unsigned LEB128. */
  number(): number {
    let value = 0;
    for (let scale = 1, byte = 0x80; byte >= 0x80; scale *= 0x80) {
      byte = this.byte();
      value += (byte & 0x7f) * scale;
    }
    return value;
  }

  /** Bytes behind their length. */
  block(): Uint8Array {
    return this.bytes(this.number());
  }

  name(): string {
    return new TextDecoder().decode(this.block());
  }

  list<Item>(read: (reader: this) => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.number(); left > 0; left--) items.push(read(this));
    return items;
  }
}

export function readSections(wasm: Uint8Array): Section[] {
  const reader = new WasmReader(wasm);
  reader.bytes(HEADER_BYTES);
  const sections: Section[] = [];
  while (!reader.done) sections.push({ id: reader.byte(), body: reader.block() });
  return sections;
}

/** A missing section reads as an empty list. */
export function openSection(sections: Section[], id: number): WasmReader {
  return new WasmReader(sections.find((section) => section.id === id)?.body ?? Uint8Array.of(0));
}

export function numberBytes(value: number): Uint8Array {
  const bytes: number[] = [];
  let rest = value;
  for (; rest > 0x7f; rest >>>= 7) bytes.push((rest & 0x7f) | 0x80);
  return Uint8Array.of(...bytes, rest);
}

export function withLength(...parts: Uint8Array[]): Uint8Array {
  return joinBytes([numberBytes(lengthOf(parts)), ...parts]);
}

const CALL = 0x10;

/** How many numbers follow an opcode. It knows the instructions of plain integer code, and refuses any other. */
function operandCount(opcode: number, reader: WasmReader): number {
  const within = (low: number, high: number): boolean => low <= opcode && opcode <= high;
  // Blocks, branches, locals and constants.
  if (within(0x02, 0x04) || within(0x0c, 0x0d) || within(0x20, 0x22) || within(0x41, 0x42)) return 1;
  // Loads and stores, then those of vectors.
  if (within(0x28, 0x3e) || (opcode === 0xfd && reader.number() <= 0x0b)) return 2;
  if (within(0x45, 0xc4) || [0x00, 0x01, 0x05, 0x0b, 0x0f, 0x1a, 0x1b].includes(opcode)) return 0;
  throw new Error(`A function with the opcode 0x${opcode.toString(16)} cannot be moved to another module`);
}

/** A function's body, with each call sent to `target(callee)`. */
export function redirectCalls(body: Uint8Array, target: (callee: number) => number): Uint8Array {
  const reader = new WasmReader(body);
  reader.list((locals) => [locals.number(), locals.byte()]);
  const parts: Uint8Array[] = [];
  let copied = 0;
  while (!reader.done) {
    const opcode = reader.byte();
    if (opcode === CALL) {
      parts.push(body.subarray(copied, reader.offset), numberBytes(target(reader.number())));
      copied = reader.offset;
    } else {
      for (let left = operandCount(opcode, reader); left > 0; left--) reader.number();
    }
  }
  return joinBytes([...parts, body.subarray(copied)]);
}
