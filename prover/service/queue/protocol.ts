// What the service and its workers agree on.
//
// Each build of a circuit has a BullMQ queue of its own, named after its fingerprint and the queue key, so a worker
// with another build or key can take none of its jobs. A BullMQ job is only a ticket. The sealed input lies beside it
// under a key that expires at the deadline, so that Redis itself removes an input that no worker came for. Whoever
// deletes that key ends the task: a worker with its outcome, the service when the caller has gone. That makes a second
// run, after a lost lock or a restart, harmless.
import type { BuiltCircuit } from "../../artifacts/built-circuit.js";
import type { QueueCipher } from "./cipher.js";

export const PREFIX = "sheepskin";

export const HEARTBEAT_MS = 1000;
/** How long a process counts as present after its last heartbeat. */
export const PRESENCE_MS = 5000;

/** A BullMQ job's data. The job's id is the task's. */
export interface Ticket {
  /** The channel on which the service hears of the outcome. */
  replyTo: string;
  requestId: string;
  /** How long to store the outcome; 0 where a caller is waiting for it. */
  keepMs: number;
}

export const keys = {
  input: (task: string): string => `${PREFIX}:input:${task}`,
  /** A job's sealed report, or `PENDING`. */
  report: (task: string): string => `${PREFIX}:report:${task}`,
  /** Exists while some worker takes jobs from the queue. */
  worker: (queue: string): string => `${PREFIX}:worker:${queue}`,
  /** The queue that a service now fills for the circuit. */
  served: (circuit: string): string => `${PREFIX}:served:${circuit}`,
  replies: (service: string): string => `${PREFIX}:replies:${service}`,
};

export const PENDING = "pending";

export function queueName({ name, fingerprint }: BuiltCircuit, cipher: QueueCipher): string {
  return `${name.replaceAll(":", "_")}-${fingerprint.slice(0, 12)}-${cipher.alias(`${name} ${fingerprint}`)}`;
}

/** KEYS: input, report. ARGV: task, sealed report, keepMs, channel. */
export const FINISH_SCRIPT = `
if redis.call("DEL", KEYS[1]) == 0 then return end
if ARGV[3] ~= "0" then redis.call("SET", KEYS[2], ARGV[2], "PX", ARGV[3]) end
redis.call("PUBLISH", ARGV[4], ARGV[1] .. " " .. ARGV[2])
`;
