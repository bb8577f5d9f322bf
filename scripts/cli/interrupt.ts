/** Resolves at the first Ctrl-C or termination signal, for a command that runs until it is stopped. */
export function untilInterrupted(graceMs = 10_000): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      // npm passes Ctrl-C on, so it arrives twice. A repeat must not cut the shutdown short; a deadline does that.
      setTimeout(() => process.exit(1), graceMs).unref();
      resolve();
    };
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
  });
}
