import { notifications } from "@mantine/notifications";
import type { ReactNode } from "react";

const ERROR_MS = 10_000;

const latestOn = new Map<string, string>();

/** A toast takes the place of the last one on its `topic`, so that a quick game does not bury the page. */
export function toast(message: ReactNode, { topic, title }: { topic?: string; title?: ReactNode } = {}): void {
  const stale = topic && latestOn.get(topic);
  if (stale) notifications.hide(stale);
  const id = notifications.show({ title, message, role: "status", closeButtonProps: { "aria-label": "Dismiss" } });
  if (topic) latestOn.set(topic, id);
}

export function toastError(error: unknown): void {
  const message = messageOf(error);
  notifications.show({
    id: message,
    message,
    color: "red",
    autoClose: ERROR_MS,
    closeButtonProps: { "aria-label": "Dismiss" },
  });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
