import type { ReactElement } from "react";
import { RpsClient } from "../../../games/index.js";
import { useClient } from "../../session/account.js";
import { DuelWatcher } from "../duel/watcher.js";
import { RPS } from "./kind.js";
import { RpsLobby } from "./lobby.js";
import { RpsRoom } from "./room.js";

export function RpsPage({ id }: { id: bigint | undefined }): ReactElement {
  const client = useClient(RpsClient);
  return id === undefined ? <RpsLobby client={client} /> : <RpsRoom key={id} client={client} id={id} />;
}

export function RpsWatcher(): ReactElement {
  const client = useClient(RpsClient);
  return (
    <DuelWatcher
      client={client}
      kind={RPS}
      isDue={({ mustReveal }) => mustReveal}
      newsOf={({ name, args }, { over, opponent }) =>
        name === "Revealed" && args.player === opponent && !over ? "Your opponent has revealed." : undefined
      }
    />
  );
}
