// Sums points into buckets with no sorting. A bucket is a cell that holds one reference, or 0. A second arrival
// empties it and queues the two points; when the queue is a full batch, the sums arrive at their buckets in turn.
import { ADDRESS, addSlots, BATCH_SLOTS, loadAddends, loadSlot, openBatch, storeSlot } from "./batch";
import { width } from "./coordinate";
import { reserve, reserveZeroed } from "./scratch";

export const CELL: usize = 4;

/** Marks a reference to a sum in the pool, whose place is free again once it has been added. */
const POOLED: usize = 2;
const CAPACITY: usize = 2 * BATCH_SLOTS;

@unmanaged
class Addition {
  left: usize = 0;
  right: usize = 0;
  /** 0 if the sum is to be dropped. */
  bucket: usize = 0;
}

let queue: usize = 0;
let queued: usize = 0;
let freePlaces: usize = 0;
let freeTop: usize = 0;
let unusedPlace: usize = 0;

/** Reserves empty buckets. Releasing from their address frees all that this module holds. */
export function openBuckets(count: usize): usize {
  const buckets = reserveZeroed(count * CELL);
  const places = count + 2 * CAPACITY + 2;
  queue = reserve(CAPACITY * offsetof<Addition>());
  queued = 0;
  freeTop = freePlaces = reserve(places * CELL);
  openBatch();
  unusedPlace = reserve(places * width);
  return buckets;
}

function additionAt(index: usize): Addition {
  return changetype<Addition>(queue + index * offsetof<Addition>());
}

function takePlace(): usize {
  if (freeTop > freePlaces) {
    freeTop -= CELL;
    return load<usize>(freeTop);
  }
  unusedPlace += width;
  return unusedPlace - width;
}

function freeIfPooled(reference: usize): void {
  store<usize>(freeTop, reference & ADDRESS);
  freeTop += (reference & POOLED) * (CELL / POOLED);
}

/** Whether a bucket is occupied is a coin toss, so this does without a branch. */
function arrive(bucket: usize, reference: usize): void {
  const held = load<usize>(bucket);
  const addition = additionAt(queued);
  addition.left = held;
  addition.right = reference;
  addition.bucket = bucket;
  store<usize>(bucket, reference & (usize(held !== 0) - 1));
  queued += usize(held !== 0);
}

function deliver(bucket: usize, place: usize): void {
  if (bucket) arrive(bucket, place | POOLED);
  else freeIfPooled(place | POOLED);
}

function flush(): void {
  if (queued & 1) {
    const filler = additionAt(queued++);
    filler.left = additionAt(0).left & ~POOLED;
    filler.right = additionAt(0).right & ~POOLED;
    filler.bucket = 0;
  }
  const slots = queued / 2;
  for (let slot: usize = 0; slot < slots; slot++) {
    const first = additionAt(2 * slot);
    const second = additionAt(2 * slot + 1);
    loadSlot(slot, first.left, second.left);
    const vanished = loadAddends(slot, first.right, second.right);
    if (vanished & 1) first.bucket = 0;
    if (vanished & 2) second.bucket = 0;
    freeIfPooled(first.left);
    freeIfPooled(first.right);
    freeIfPooled(second.left);
    freeIfPooled(second.right);
  }
  addSlots(slots);
  // Each sum queues at most one new addition, so the new queue never overtakes the old one in their shared space.
  queued = 0;
  for (let slot: usize = 0; slot < slots; slot++) {
    const firstBucket = additionAt(2 * slot).bucket;
    const secondBucket = additionAt(2 * slot + 1).bucket;
    const firstPlace = takePlace();
    const secondPlace = takePlace();
    storeSlot(slot, firstPlace, secondPlace);
    deliver(firstBucket, firstPlace);
    deliver(secondBucket, secondPlace);
  }
}

/** The point must stay where it is until the buckets have settled. */
export function addToBucket(bucket: usize, reference: usize): void {
  arrive(bucket, reference);
  while (queued === CAPACITY) flush();
}

/** Finishes the queued additions, after which each bucket holds its whole sum. */
export function settleBuckets(): void {
  while (queued) flush();
}

/** A settled bucket's sum, to read or to add to other buckets; 0 for infinity. */
export function bucketSum(bucket: usize): usize {
  return load<usize>(bucket) & ~POOLED;
}
