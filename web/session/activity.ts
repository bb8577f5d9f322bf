// This tab's proofs and transactions, newest first.
import { useSyncExternalStore } from "react";
import type { TransactionUpdate } from "../../games/index.js";

export interface TimedProof {
  id: number;
  circuit: string;
  milliseconds: number;
  /** The prover service that made it, if this browser did not. */
  host: string | undefined;
}

export type Transaction = TransactionUpdate & { method: string };

export interface Activity {
  proofs: TimedProof[];
  transactions: Transaction[];
}

const KEPT = 20;
const listeners = new Set<() => void>();
let activity: Activity = { proofs: [], transactions: [] };

function update(change: Partial<Activity>): void {
  activity = { ...activity, ...change };
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function recordProof(proof: Omit<TimedProof, "id">): void {
  const id = (activity.proofs[0]?.id ?? 0) + 1;
  update({ proofs: [{ ...proof, id }, ...activity.proofs].slice(0, KEPT) });
}

export function recordTransaction(transaction: Transaction): void {
  const others = activity.transactions.filter(({ hash }) => hash !== transaction.hash);
  update({ transactions: [transaction, ...others].slice(0, KEPT) });
}

export function useActivity(): Activity & { pending: Transaction[] } {
  const current = useSyncExternalStore(subscribe, () => activity);
  return { ...current, pending: current.transactions.filter(({ state }) => state === "pending") };
}

export function describeProof({ milliseconds, host }: TimedProof): string {
  return `${Math.round(milliseconds)} ms ${host ? `on ${host}` : "in this browser"}`;
}
