// The ways to start a game that both two-player games offer.
import { Button, Popover, Stack, TextInput } from "@mantine/core";
import { Bot, UserPlus } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import { ActionButton, ActionForm } from "../../components/action.js";
import { requestBot } from "../../session/bots.js";
import { useSite } from "../../session/site.js";
import { type DuelKind, hrefOf } from "./kind.js";

export interface StartProps {
  kind: DuelKind;
  create(invited?: string): Promise<bigint>;
}

/** Goes to a game's page, after seating a bot in it if asked. It goes there even if no bot comes: the stake is in. */
export function useEnter(kind: DuelKind): (id: bigint, options?: { bot: boolean }) => Promise<void> {
  const [, navigate] = useLocation();
  return async (id, options) => {
    try {
      if (options?.bot) await requestBot(kind.path, id);
    } finally {
      navigate(hrefOf(kind, id));
    }
  };
}

export function PlayBot({ kind, create }: StartProps): ReactNode {
  const enter = useEnter(kind);
  return (
    useSite().localChain && (
      <ActionButton leftSection={<Bot size={18} />} action={async () => enter(await create(), { bot: true })}>
        Play a bot
      </ActionButton>
    )
  );
}

export function InviteFriend({ kind, create }: StartProps): ReactElement {
  const enter = useEnter(kind);
  const [address, setAddress] = useState("");
  return (
    <Popover width={320} shadow="md" trapFocus returnFocus withArrow>
      <Popover.Target>
        <Button variant="default" leftSection={<UserPlus size={18} />}>
          Invite a friend
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <ActionForm action={async () => enter(await create(address.trim() || undefined))}>
          {(submit) => (
            <Stack gap="sm">
              <TextInput
                label="Their address"
                description="Leave it empty, and anyone may take the seat."
                placeholder="0x…"
                spellCheck={false}
                value={address}
                onChange={(event) => setAddress(event.currentTarget.value)}
              />
              <Button {...submit()}>Create the {kind.noun}</Button>
            </Stack>
          )}
        </ActionForm>
      </Popover.Dropdown>
    </Popover>
  );
}
