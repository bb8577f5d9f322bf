import type { ReactElement } from "react";
import { useLocation } from "wouter";
import { WolfClient } from "../../../games/index.js";
import { useClient } from "../../session/account.js";
import { hrefOf } from "../duel/kind.js";
import { DuelWatcher } from "../duel/watcher.js";
import { WOLF } from "./kind.js";
import { WolfLobby } from "./lobby.js";
import { WolfRoom } from "./room.js";

export function WolfPage({ id }: { id: bigint | undefined }): ReactElement {
  const client = useClient(WolfClient);
  return id === undefined ? <WolfLobby client={client} /> : <WolfRoom key={id} client={client} id={id} />;
}

export function WolfWatcher(): ReactElement {
  const [page] = useLocation();
  return (
    <DuelWatcher
      client={useClient(WolfClient)}
      kind={WOLF}
      isDue={({ myTurn }) => myTurn}
      newsOf={({ name }, { id, myTurn }) =>
        ["Shuffled", "WolfKilled"].includes(name) && myTurn && page !== hrefOf(WOLF, id)
          ? "It is your turn."
          : undefined
      }
    />
  );
}
