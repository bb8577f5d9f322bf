import { type DestinationStream, type Logger, pino } from "pino";

export type { DestinationStream as LogDestination, Logger };

/** JSON lines. An error is logged as its kind and where it arose: any message may quote a secret. */
export function createLog(level: string, destination: DestinationStream = process.stderr): Logger {
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
      hooks: {
        // Given an error and no text, pino would use the error's message.
        logMethod(args, write) {
          const [first, text] = args;
          write.apply(this, typeof first === "object" && text === undefined ? [first, "error"] : args);
        },
      },
    },
    destination,
  );
}

function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const frames = (error.stack ?? "").split("\n").slice(error.message.split("\n").length);
  return {
    type: error.name,
    code: "code" in error ? error.code : undefined,
    stack: frames.filter((line) => line.startsWith("    at ")).map((line) => line.trim()),
  };
}
