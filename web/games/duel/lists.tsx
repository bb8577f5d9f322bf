import type { ReactElement, ReactNode } from "react";
import type { Duel } from "../../../games/index.js";
import { LinkList, type LinkRow } from "../../components/link-list.js";
import { Loaded } from "../../components/loaded.js";
import { Panel } from "../../components/panel.js";
import { useLive } from "../../session/live.js";
import { standingOf } from "./ending.js";
import { type AnyDuelClient, type DuelKind, hrefOf, titleOf } from "./kind.js";

const LATEST = { limit: 5 };

export function duelRow(kind: DuelKind, game: Duel, detail: ReactNode): LinkRow {
  return { href: hrefOf(kind, game.id), title: titleOf(kind, game.id), detail, badge: standingOf(game) };
}

export interface DuelListsProps<Summary extends Duel> {
  client: AnyDuelClient<Summary>;
  kind: DuelKind;
  describe(game: Summary): ReactNode;
}

/** The player's own games, every unfinished one among them, and those that they may join. */
export function DuelLists<Summary extends Duel>({ client, kind, describe }: DuelListsProps<Summary>): ReactElement {
  const lists = useLive(["duel-lists", kind.path], async () => {
    const [unfinished, latest, invited, open] = await Promise.all([
      client.unfinished(),
      client.gamesOf(client.player, LATEST),
      client.invitations(),
      client.openGames(),
    ]);
    return { own: [...unfinished, ...latest.filter(({ over }) => over)], others: [...invited, ...open] };
  });
  const rows = (games: Summary[]): LinkRow[] => games.map((game) => duelRow(kind, game, describe(game)));
  return (
    <Loaded query={lists}>
      {({ own, others }) => (
        <>
          {own.length > 0 && (
            <Panel title={`Your ${kind.plural}`}>
              <LinkList rows={rows(own)} />
            </Panel>
          )}
          <Panel title="Waiting for a player">
            <LinkList rows={rows(others)} empty="Nobody is waiting just now." />
          </Panel>
        </>
      )}
    </Loaded>
  );
}
