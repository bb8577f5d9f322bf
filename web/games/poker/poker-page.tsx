import type { ReactElement } from "react";
import { PokerClient } from "../../../games/index.js";
import { useClient } from "../../session/account.js";
import { PokerLobby } from "./lobby.js";
import { PokerRoom } from "./room.js";

export function PokerPage({ id }: { id: bigint | undefined }): ReactElement {
  const client = useClient(PokerClient);
  return id === undefined ? <PokerLobby client={client} /> : <PokerRoom key={id} client={client} id={id} />;
}
