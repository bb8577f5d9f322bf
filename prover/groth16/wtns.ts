import { fieldDescription, openBinFile, u32Bytes, writeBinFile } from "./binfile.js";
import { ELEMENT_BYTES, SCALAR_MODULUS } from "./bn254.js";

/** The witness in a wtns file: 32 little-endian bytes a wire. */
export function readWtns(bytes: Uint8Array): Uint8Array {
  const section = openBinFile("wtns", bytes);
  const header = section(1);
  header.expectField(SCALAR_MODULUS);
  return section(2).rest(header.u32() * ELEMENT_BYTES);
}

export function writeWtns(witness: Uint8Array): Uint8Array {
  const header = [...fieldDescription(SCALAR_MODULUS), u32Bytes(witness.length / ELEMENT_BYTES)];
  return writeBinFile("wtns", [header, [witness]]);
}
