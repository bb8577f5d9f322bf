// What surrounds the play in a two-player game: the wait for an opponent, the clock and the ending.
import { Alert, Anchor, Button, Group } from "@mantine/core";
import type { ReactElement, ReactNode } from "react";
import { Link } from "wouter";
import type { Duel } from "../../../games/index.js";
import { ActionButton } from "../../components/action.js";
import { shortAmount } from "../../components/amount.js";
import { Deadline } from "../../components/deadline.js";
import { AddBot, CopyInvitation } from "../../components/invitation.js";
import { shortAddress } from "../../components/player-name.js";
import { Headline } from "../../components/stage.js";
import { endingOf } from "./ending.js";
import type { AnyDuelClient, DuelKind } from "./kind.js";

export interface RoomProps {
  client: AnyDuelClient;
  kind: DuelKind;
  game: Duel;
}

export function WaitingNews({ kind, game }: Omit<RoomProps, "client">): ReactElement {
  const { canClaim, canJoin, seat, invited, stake } = game;
  if (canClaim) return <Headline detail="Nobody took the second seat in time.">The offer has lapsed</Headline>;
  if (canJoin) {
    const detail = stake > 0n ? `Each of you stakes ${shortAmount(stake)}.` : "There is no stake.";
    return <Headline detail={detail}>{invited ? "You are invited" : "Take the second seat"}</Headline>;
  }
  const stay = `Keep this site open, or cancel: your clock starts when the ${kind.noun} does.`;
  return (
    <Headline detail={seat === undefined ? "The seat is kept for that address." : stay}>
      Waiting for {invited ? shortAddress(invited) : "an opponent"}
    </Headline>
  );
}

export function EndingNews({ game, detail }: { game: Duel; detail: string | undefined }): ReactElement {
  const { outcome, status, stake, seat } = game;
  const refund = status !== "won" && stake > 0n && seat !== undefined && "Your stake went back to your credit.";
  return (
    <Headline tone={outcome === "draw" ? undefined : outcome} detail={[detail, refund].filter(Boolean).join(" ")}>
      {endingOf(game)}
    </Headline>
  );
}

export function DuelClock({ client, kind, game, label }: RoomProps & { label: string }): ReactNode {
  const { id, deadline, status } = game;
  const waiting = status === "waiting";
  const claim = {
    label: waiting ? `Close the ${kind.noun}` : "Claim the timeout",
    action: () => client.claimTimeout(id),
  };
  return deadline !== undefined && <Deadline label={waiting ? "The offer" : label} deadline={deadline} claim={claim} />;
}

export function OfferActions({ client, kind, game: { id, canCancel, canClaim, invited } }: RoomProps): ReactNode {
  if (!canCancel || canClaim) return null;
  return (
    <Group gap="xs" justify="center">
      <CopyInvitation />
      {!invited && <AddBot game={kind.path} id={id} />}
      <ActionButton variant="default" action={() => client.cancel(id)}>
        Cancel the {kind.noun}
      </ActionButton>
    </Group>
  );
}

export function BackToLobby({ kind }: { kind: DuelKind }): ReactElement {
  return (
    <Button component={Link} href={`/${kind.path}`} variant="default">
      New {kind.noun}
    </Button>
  );
}

export function SecretMissing({ kind }: { kind: DuelKind }): ReactElement {
  return (
    <Alert color="red" title="This browser does not hold your secret">
      Export your secrets from the browser that began this {kind.noun}, and import them under{" "}
      <Anchor component={Link} href="/settings" inherit underline="always">
        Settings
      </Anchor>{" "}
      before the time is up.
    </Alert>
  );
}
