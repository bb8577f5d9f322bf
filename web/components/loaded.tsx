import { Alert, Center, Loader } from "@mantine/core";
import type { ReactElement, ReactNode } from "react";
import { messageOf } from "./toasts.js";

export interface LoadedProps<T> {
  query: { data: T | undefined; error: Error | null };
  children(data: T): ReactNode;
}

/** Keeps the last good answer on show through a failed read. */
export function Loaded<T>({ query: { data, error }, children }: LoadedProps<T>): ReactNode {
  if (data !== undefined) return children(data);
  return error ? <Problem error={error} /> : <Waiting />;
}

export function Problem({ error }: { error: unknown }): ReactElement {
  return <Alert color="red">{messageOf(error)}</Alert>;
}

export function Waiting(): ReactElement {
  return (
    <Center p="xl" role="status" aria-label="Loading">
      <Loader />
    </Center>
  );
}
