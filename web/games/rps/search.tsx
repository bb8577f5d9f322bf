import { Button, Group, Stack, Text, TextInput } from "@mantine/core";
import { Search as SearchIcon } from "lucide-react";
import { type FormEvent, type ReactElement, useState } from "react";
import type { RpsClient, RpsSearchResult, RpsSummary } from "../../../games/index.js";
import { shortAmount } from "../../components/amount.js";
import { LinkList } from "../../components/link-list.js";
import { Loaded } from "../../components/loaded.js";
import { Panel } from "../../components/panel.js";
import { Identicon, PlayerName } from "../../components/player-name.js";
import { useLive } from "../../session/live.js";
import { duelRow } from "../duel/lists.js";
import { PlayerRecord } from "./control-panel.js";
import { RPS } from "./kind.js";

export function describeGame({ players, usernames, stake }: RpsSummary): ReactElement {
  return (
    <>
      <PlayerName address={players[0]} username={usernames[0]} />
      {players[1] && (
        <>
          {" against "}
          <PlayerName address={players[1]} username={usernames[1]} />
        </>
      )}
      , for {shortAmount(stake)}
    </>
  );
}

export function Search({ client }: { client: RpsClient }): ReactElement {
  const [typed, setTyped] = useState("");
  const [query, setQuery] = useState("");
  const found = useLive(["rps-search", query], () => client.search(query));
  const search = (text: string): void => {
    setTyped(text);
    setQuery(text.trim());
  };
  const onSubmit = (event: FormEvent): void => {
    event.preventDefault();
    search(typed);
  };
  return (
    <Panel title="Search">
      <form onSubmit={onSubmit}>
        <Group gap="xs" wrap="nowrap">
          <TextInput
            flex={1}
            type="search"
            aria-label="A game id, a username or an address"
            placeholder="Id, name or address"
            leftSection={<SearchIcon size={16} />}
            value={typed}
            onChange={(event) => setTyped(event.currentTarget.value)}
          />
          <Button type="submit" variant="default">
            Search
          </Button>
        </Group>
      </form>
      {query && <Loaded query={found}>{(found) => <Results {...found} query={query} search={search} />}</Loaded>}
    </Panel>
  );
}

interface ResultsProps extends RpsSearchResult {
  query: string;
  search(text: string): void;
}

function Results({ games, players, query, search }: ResultsProps): ReactElement {
  return (
    <Stack role="status">
      {players.map((player) => (
        <Stack key={player.address} gap="xs">
          <Group gap="xs" wrap="nowrap">
            <Identicon address={player.address} />
            <Text fw={600} flex={1} miw={0}>
              <PlayerName {...player} />
            </Text>
            {query.toLowerCase() !== player.address.toLowerCase() && (
              <Button size="compact-sm" variant="subtle" flex="none" onClick={() => search(player.address)}>
                Their games
              </Button>
            )}
          </Group>
          <PlayerRecord player={player} />
        </Stack>
      ))}
      {(games.length > 0 || players.length === 0) && (
        <LinkList
          rows={games.map((game) => duelRow(RPS, game, describeGame(game)))}
          empty="No game or player matches."
        />
      )}
    </Stack>
  );
}
