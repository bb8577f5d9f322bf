import { notifications } from "@mantine/notifications";
import type { ReactNode } from "react";

const ERROR_MS = 10_000;

/** A second toast with the same `id` is dropped while the first is on show. */
export function toast(message: ReactNode, { id, title }: { id?: string; title?: string } = {}): void {
  notifications.show({ id, title, message, role: "status", closeButtonProps: { "aria-label": "Dismiss" } });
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
