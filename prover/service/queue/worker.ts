import { setTimeout as sleep } from "node:timers/promises";
import { type Job, Worker } from "bullmq";
import type { Redis } from "ioredis";
import type { BuiltCircuit } from "../../artifacts/built-circuit.js";
import { type LocalProver, LocalProvers } from "../local-provers.js";
import { createLog, type LogDestination, type Logger } from "../log.js";
import { outcomeLabel } from "../metrics.js";
import { requireRedis, type Settings } from "../settings.js";
import { QueueCipher } from "./cipher.js";
import { FINISH_SCRIPT, HEARTBEAT_MS, keys, PREFIX, PRESENCE_MS, queueName, type Ticket } from "./protocol.js";
import { connect, PATIENT } from "./redis.js";

export interface WorkerOptions {
  circuits: BuiltCircuit[];
  settings: Settings;
  log?: LogDestination;
}

export interface RunningWorker {
  /** Finishes the proofs in hand, and leaves the rest to other workers. */
  close(): Promise<void>;
}

/** Proving never blocks the thread that renews locks, so they can be short: a killed worker's jobs move on soon. */
const RECOVERY = { lockDuration: 4000, stalledInterval: 1000, maxStalledCount: 10, runRetryDelay: 500 };

export async function startWorker({ circuits, settings, log: destination }: WorkerOptions): Promise<RunningWorker> {
  const { url, key } = requireRedis(settings);
  const log = createLog(settings.logLevel, destination);
  const cipher = new QueueCipher(key);
  const redis = await connect(url, PATIENT, log);
  const provers = new LocalProvers(settings, log);
  const workers: Worker<Ticket>[] = [];
  let heartbeat: NodeJS.Timeout | undefined;

  const close = async (): Promise<void> => {
    clearInterval(heartbeat);
    // Without Redis no outcome can be handed in, and the tickets will go to another worker.
    const patience = redis.status === "ready" ? settings.drainTimeoutMs : 0;
    await Promise.race([
      Promise.allSettled(workers.map((worker) => worker.close(patience === 0))),
      sleep(patience, undefined, { ref: false }),
    ]);
    redis.disconnect();
    await provers.close();
  };

  try {
    for (const circuit of circuits) {
      const prover = await provers.open(circuit);
      const worker = new Worker<Ticket>(queueName(circuit, cipher), (job) => work(job, prover, redis, cipher, log), {
        ...RECOVERY,
        connection: redis,
        prefix: PREFIX,
        // Enough in hand that no thread idles during a round trip to Redis.
        concurrency: provers.slots + 1,
      });
      worker.on("error", (error) => {
        if (redis.status === "ready") log.warn({ circuit: circuit.name, err: error }, "the queue failed");
      });
      workers.push(worker);
      // BullMQ never retries a worker's first connection, so losing that must fail the start.
      await worker.waitUntilReady();
    }
    const beat = createHeartbeat(circuits, redis, cipher, log);
    await beat();
    heartbeat = setInterval(beat, HEARTBEAT_MS);
  } catch (error) {
    await close();
    throw error;
  }
  return { close };
}

async function work(
  job: Job<Ticket>,
  prover: LocalProver,
  redis: Redis,
  cipher: QueueCipher,
  log: Logger,
): Promise<void> {
  const task = job.id ?? "";
  const { replyTo, requestId, keepMs } = job.data;
  const sealed = await redis.get(keys.input(task));
  // The caller has gone, the deadline has passed, or another worker was first.
  if (sealed === null) return;
  const report = await prover.prove(cipher.open(keys.input(task), sealed), new AbortController().signal, requestId);
  report.timings.queue = (report.timings.queue ?? 0) + Math.max(0, (job.processedOn ?? 0) - job.timestamp);
  const sealedReport = cipher.seal(keys.report(task), report);
  await redis.eval(FINISH_SCRIPT, 2, keys.input(task), keys.report(task), task, sealedReport, keepMs, replyTo);
  log.info({ reqId: requestId, circuit: report.circuit, outcome: outcomeLabel(report.outcome) }, "proof");
}

/** Tells services which builds this worker has, and says once for each build that it must refuse. */
function createHeartbeat(
  circuits: BuiltCircuit[],
  redis: Redis,
  cipher: QueueCipher,
  log: Logger,
): () => Promise<void> {
  const refused = new Set<string>();
  const announce = async (circuit: BuiltCircuit): Promise<void> => {
    const mine = queueName(circuit, cipher);
    await redis.set(keys.worker(mine), "", "PX", PRESENCE_MS);
    const theirs = await redis.get(keys.served(circuit.name));
    if (theirs === null || theirs === mine || refused.has(theirs)) return;
    refused.add(theirs);
    log.error(
      { circuit: circuit.name, mine, theirs },
      "refusing jobs: the service's fingerprint or QUEUE_KEY differs; copy its .sheepskin folder and its QUEUE_KEY",
    );
  };
  return async () => {
    if (redis.status === "ready") await Promise.allSettled(circuits.map(announce));
  };
}
