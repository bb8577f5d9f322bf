// Looks after the player's two-player games, whichever page is open.
import { Alert, Anchor, Button, Group } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";
import type { Duel, GameEvent } from "../../../games/index.js";
import { shortAddress } from "../../components/player-name.js";
import { toast } from "../../components/toasts.js";
import { refresh, useLive, useNewEvents } from "../../session/live.js";
import { endingOf } from "./ending.js";
import { type AnyDuelClient, type DuelKind, hrefOf, titleOf } from "./kind.js";

export interface DuelWatcherProps<Summary extends Duel> {
  client: AnyDuelClient<Summary>;
  kind: DuelKind;
  isDue(game: Summary): boolean;
  /** What to say of one of this game's own events, if anything. */
  newsOf(event: GameEvent, game: Summary): string | undefined;
}

export function DuelWatcher<Summary extends Duel>(props: DuelWatcherProps<Summary>): ReactNode {
  const { client, kind, isDue, newsOf } = props;
  const { data: unfinished = [] } = useLive(["unfinished", kind.path], () => client.unfinished());
  const own = useRef(new Set<bigint>()).current;
  useEffect(() => {
    for (const { id } of unfinished) own.add(id);
  }, [unfinished, own]);

  useNewEvents(client, async (event) => {
    const { id, player, invited, first } = event.args.toObject();
    if (event.name === "Committed" && player === client.player) own.add(id);
    if (invited === client.player) tell(kind, id, `${shortAddress(first)} invites you to play.`);
    if (!own.has(id)) return;
    const game = await client.game(id);
    const news = sharedNewsOf(event, game) ?? newsOf(event, game);
    if (news) tell(kind, id, news);
  });
  return unfinished.filter(isDue).map((game) => <ForcedMove key={game.id} client={client} kind={kind} game={game} />);
}

function sharedNewsOf({ name, args }: GameEvent, game: Duel): string | undefined {
  if (name === "Joined" && game.seat === 0) return `${shortAddress(args.second)} has joined.`;
  return name === "Ended" && game.over ? `${endingOf(game)}.` : undefined;
}

function tell(kind: DuelKind, id: bigint, news: string): void {
  // A toast is outside the router, so its link is a plain one.
  const title = (
    <Anchor href={`#${hrefOf(kind, id)}`} inherit c="inherit" underline="always">
      {titleOf(kind, id)}
    </Anchor>
  );
  toast(news, { topic: hrefOf(kind, id), title });
}

/** Sends a move that needs no choice, such as a reveal. It tries at each block, but asks a wallet that said no only once. */
function ForcedMove({
  client,
  kind,
  game,
}: {
  client: AnyDuelClient;
  kind: DuelKind;
  game: Duel;
}): ReactElement | null {
  const [failure, setFailure] = useState<Error & { code?: string }>();
  const { mutate, isPending } = useMutation({
    // The same account may be open in several tabs, or have sent the move just before a reload.
    mutationFn: () =>
      navigator.locks.request(`${client.player}${hrefOf(kind, game.id)}`, async () => {
        await client.settle();
        if (await client.advance(game.id)) await refresh();
      }),
    onSettled: (_, error) => setFailure(error ?? undefined),
  });
  const declined = failure?.code === "rejected";
  const triedAt = useRef<string>(undefined);
  useEffect(() => {
    if (isPending || declined || triedAt.current === game.block.hash) return;
    triedAt.current = game.block.hash;
    mutate();
  }, [isPending, declined, game.block.hash, mutate]);

  // The game's own page says where to find a missing secret.
  if (!failure || failure.code === "secret_missing") return null;
  return (
    <Alert color="orange" mb="md" title={`${titleOf(kind, game.id)} is waiting for your move`}>
      <Group justify="space-between">
        {failure.message} If the time runs out, you lose.
        <Button size="xs" onClick={() => isPending || mutate()}>
          Try again
        </Button>
      </Group>
    </Alert>
  );
}
