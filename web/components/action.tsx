import { Button, type ButtonProps, Loader } from "@mantine/core";
import { useIsMutating, useMutation } from "@tanstack/react-query";
import type { FormEvent, ReactElement, ReactNode } from "react";
import { refresh } from "../session/live.js";
import { queryClient } from "../session/query-client.js";
import { toastError } from "./toasts.js";

export interface Action {
  /** Does nothing while another action of this page runs, so that a double click cannot bet twice. */
  run(work: () => unknown): void;
  running: boolean;
  blocked: boolean;
}

/** Something that the player asked for. A failure becomes a toast, and the page catches up before it ends. */
export function useAction(): Action {
  const page = { mutationKey: ["action", location.hash] };
  const { mutate, isPending } = useMutation({
    ...page,
    mutationFn: async (work: () => unknown) => work(),
    onError: toastError,
    onSettled: refresh,
  });
  return {
    run: (work) => void (queryClient.isMutating(page) === 0 && mutate(work)),
    running: isPending,
    blocked: useIsMutating(page) > 0,
  };
}

/** A busy button is not `disabled`, which would take the keyboard's focus from it. */
function busyProps({ running, blocked }: Action, icon: ReactNode): ButtonProps & { "aria-disabled"?: true } {
  return {
    leftSection: running ? <Loader size={16} color="currentColor" /> : icon,
    ...(blocked && { "aria-disabled": true }),
  };
}

export function ActionButton({ action, ...props }: ButtonProps & { action(): unknown }): ReactElement {
  const state = useAction();
  return <Button {...props} {...busyProps(state, props.leftSection)} onClick={() => state.run(action)} />;
}

export interface ActionFormProps {
  action(): unknown;
  /** Takes the whole width of a stage. */
  fill?: boolean;
  /** Gets the props of the form's submit button. */
  children(submit: (icon?: ReactNode) => ButtonProps & { type: "submit" }): ReactNode;
}

export function ActionForm({ action, fill, children }: ActionFormProps): ReactElement {
  const state = useAction();
  const onSubmit = (event: FormEvent): void => {
    event.preventDefault();
    state.run(action);
  };
  return (
    <form onSubmit={onSubmit} style={fill ? { width: "100%" } : undefined}>
      {children((icon) => ({ type: "submit", ...busyProps(state, icon) }))}
    </form>
  );
}
