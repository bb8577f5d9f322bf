// Affine additions and doublings in batches that share one inversion: six products for each, against eleven or more
// in projective form. A slot holds two of them, one in each lane. Each step runs over the whole batch before the next,
// so that the processor's decoded-instruction cache holds the one unrolled product in use.
//
// Coordinates come out of products, so each is under 0.7q in size.
import { FQ_MODULUS, ONE } from "../../../generated/assembly/fields";
import {
  add,
  gatherCoordinate,
  invertAll,
  isZero,
  mul,
  mulSub,
  scatterCoordinate,
  square,
  squareSubSub,
  sub,
  width,
} from "./coordinate";
import { copyLane, LIMB_MASK, laneSigns } from "./lanes";
import { releaseFrom, reserve } from "./scratch";

export const BATCH_SLOTS: usize = 256;

/** A reference is a stored point's address, whose low bits are free for flags. This one negates the point. */
export const NEGATED: usize = 1;
export const ADDRESS: usize = ~3;

let x1: usize = 0;
let y1: usize = 0;
let x2: usize = 0;
let rise: usize = 0;
let run: usize = 0;

/** Reserves the batch for the selected group, and returns the address from which to release it. */
export function openBatch(): usize {
  const bytes = BATCH_SLOTS * width;
  x1 = reserve(bytes);
  y1 = reserve(bytes);
  x2 = reserve(bytes);
  rise = reserve(bytes);
  run = reserve(bytes);
  return x1;
}

export function gatherPoints(x: usize, y: usize, reference0: usize, reference1: usize): void {
  const point0 = reference0 & ADDRESS;
  const point1 = reference1 & ADDRESS;
  const signs = laneSigns((reference0 & NEGATED) !== 0, (reference1 & NEGATED) !== 0);
  gatherCoordinate(x, point0, point1, laneSigns(false, false));
  gatherCoordinate(y, point0 + width / 2, point1 + width / 2, signs);
}

export function scatterPoints(point0: usize, point1: usize, x: usize, y: usize): void {
  scatterCoordinate(point0, point1, x);
  scatterCoordinate(point0 + width / 2, point1 + width / 2, y);
}

/** Sets the points that a slot will add to, or double. */
export function loadSlot(slot: usize, reference0: usize, reference1: usize): void {
  gatherPoints(x1 + slot * width, y1 + slot * width, reference0, reference1);
}

export function storeSlot(slot: usize, point0: usize, point1: usize): void {
  scatterPoints(point0, point1, x1 + slot * width, y1 + slot * width);
}

function tangent(tangentRise: usize, tangentRun: usize, at: usize): void {
  square(tangentRun, x1 + at);
  add(tangentRise, tangentRun, tangentRun);
  add(tangentRise, tangentRise, tangentRun);
  add(tangentRun, y1 + at, y1 + at);
}

/** A difference of two coordinates can be zero only as 0, q or -q, and its low limb nearly always rules those out. */
function mayBeZero(lane: usize): bool {
  const low = load<i32>(lane);
  const modulus = load<i32>(FQ_MODULUS);
  return low === 0 || low === modulus || low === (-modulus & LIMB_MASK);
}

/** Mends a lane whose two points may share their x. Returns true if they are opposite. */
function mendLane(at: usize, lane: usize): bool {
  if (!isZero(run + at, lane)) return false;
  const offset = 4 * lane;
  if (!isZero(rise + at, lane)) {
    copyLane(run + at + offset, ONE, width);
    return true;
  }
  const line = reserve(2 * width);
  tangent(line, line + width, at);
  copyLane(rise + at + offset, line + offset, width);
  copyLane(run + at + offset, line + width + offset, width);
  releaseFrom(line);
  return false;
}

/** Sets the points that a slot will add. Returns a bit for each lane whose sum is infinity, and must be ignored. */
export function loadAddends(slot: usize, reference0: usize, reference1: usize): i32 {
  const at = slot * width;
  gatherPoints(x2 + at, rise + at, reference0, reference1);
  sub(rise + at, rise + at, y1 + at);
  sub(run + at, x2 + at, x1 + at);
  let vanished = 0;
  if (mayBeZero(run + at) && mendLane(at, 0)) vanished |= 1;
  if (mayBeZero(run + at + 4) && mendLane(at, 1)) vanished |= 2;
  return vanished;
}

/** Replaces each slot's points by the mirror image of the third point on their line. */
export function addSlots(slots: usize): void {
  const end = slots * width;
  invertAll(run, slots);
  for (let at: usize = 0; at < end; at += width) mul(rise + at, rise + at, run + at);
  for (let at: usize = 0; at < end; at += width) {
    squareSubSub(x2 + at, rise + at, x1 + at, x2 + at);
    sub(run + at, x1 + at, x2 + at);
  }
  for (let at: usize = 0; at < end; at += width) mulSub(y1 + at, rise + at, run + at, y1 + at);
  const sums = x2;
  x2 = x1;
  x1 = sums;
}

export function doubleSlots(slots: usize): void {
  for (let at: usize = 0; at < slots * width; at += width) tangent(rise + at, run + at, at);
  memory.copy(x2, x1, slots * width);
  addSlots(slots);
}
