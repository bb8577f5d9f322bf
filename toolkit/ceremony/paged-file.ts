// snarkjs leaves a file open after verifying a key, or after any failure, and Node complains when it collects the
// handle. So it is given the ptau in its "bigMem" form, a list of pages, here read from disk as each is asked for.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";

const PAGE_BYTES = 2 ** 22;

interface PagedFile {
  type: "bigMem";
  data: Uint8Array[];
}

export async function withPagedFile<T>(path: string, work: (file: PagedFile) => Promise<T>): Promise<T> {
  const descriptor = openSync(path, "r");
  try {
    let latest = { position: -1, page: new Uint8Array() };
    const read = (position: number): Uint8Array => {
      if (latest.position !== position) {
        const page = new Uint8Array(PAGE_BYTES);
        latest = { position, page: page.subarray(0, readSync(descriptor, page, 0, PAGE_BYTES, position)) };
      }
      return latest.page;
    };
    const { size } = fstatSync(descriptor);
    const data: Uint8Array[] = [];
    for (let position = 0; position < size; position += PAGE_BYTES) {
      Object.defineProperty(data, data.length, { get: () => read(position) });
    }
    return await work({ type: "bigMem", data });
  } finally {
    closeSync(descriptor);
  }
}
