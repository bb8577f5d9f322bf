// Working memory, used as a stack. Threads share the memory but not these globals, so each has a region of its own.

let start: usize = 0;
let end: usize = 0;
let top: usize = 0;
let highest: usize = 0;

export function useScratch(address: usize, bytes: usize): void {
  start = top = highest = address;
  end = address + bytes;
}

/** Uninitialised bytes. */
export function reserve(bytes: usize): usize {
  const address = top;
  if (bytes > end - top) unreachable();
  top += (bytes + 15) & ~15;
  highest = max(highest, top);
  return address;
}

export function reserveZeroed(bytes: usize): usize {
  const address = reserve(bytes);
  memory.fill(address, 0, bytes);
  return address;
}

/** Frees the reservation at this address and all later ones. */
export function releaseFrom(address: usize): void {
  top = address;
}

/** Frees everything and erases it, so that no secret outlives its proof. */
export function wipeScratch(): void {
  memory.fill(start, 0, highest - start);
  top = highest = start;
}
