import { Anchor, Container, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import type { ReactElement, ReactNode } from "react";
import { Link, Route, Switch } from "wouter";
import { Loaded } from "../components/loaded.js";
import type { GamePage } from "../games/game-page.js";
import { useGamePages } from "../games/list.js";
import { useWarmProvers } from "../proving/provers.js";
import { AccountProvider, useAccount } from "../session/account.js";
import { loadSite, SiteContext } from "../session/site.js";
import { AccountGate } from "./account-gate.js";
import { ChainWatcher } from "./chain-watcher.js";
import { Home } from "./home.js";
import { Layout } from "./layout.js";
import { SettingsPage } from "./settings-page.js";

export function App(): ReactElement {
  const site = useQuery({ queryKey: ["site"], queryFn: loadSite, staleTime: Number.POSITIVE_INFINITY });
  if (!site.data) {
    return (
      <Container component="main" size="xs" py="xl">
        <Title mb="md">Sheepskin</Title>
        <Loaded query={site}>{() => null}</Loaded>
      </Container>
    );
  }
  return (
    <SiteContext value={site.data}>
      <AccountProvider>
        <Layout>
          <Pages />
        </Layout>
      </AccountProvider>
    </SiteContext>
  );
}

function Pages(): ReactElement {
  const games = useGamePages();
  const address = useAccount().options?.signer.address;
  return (
    <>
      {address && (
        <div key={address}>
          <ChainWatcher />
          {games.map(({ path, Watcher }) => Watcher && <Watcher key={path} />)}
        </div>
      )}
      <Switch>
        <Route path="/" component={Home} />
        <Route path="/settings">
          <Titled title="Settings" summary="Where your proofs are made, and where your secrets are kept.">
            <SettingsPage />
          </Titled>
        </Route>
        {games.map((game) => (
          <Route key={game.path} path={new RegExp(`^/${game.path}(?:/(?<id>\\d{1,30}))?/?$`)}>
            {({ id }) => <Game game={game} id={id === undefined ? undefined : BigInt(id)} />}
          </Route>
        ))}
        <Route>
          <Titled title="No such page" summary="The link may have been cut short, or its game is not deployed here.">
            <Anchor component={Link} href="/">
              See all the games
            </Anchor>
          </Titled>
        </Route>
      </Switch>
    </>
  );
}

function Game({ game, id }: { game: GamePage; id: bigint | undefined }): ReactElement {
  useWarmProvers(game.circuits);
  return (
    <Titled key={game.path} title={game.title} summary={game.summary}>
      <AccountGate>
        <game.Page id={id} />
      </AccountGate>
    </Titled>
  );
}

function Titled({ title, summary, children }: { title: string; summary: string; children: ReactNode }): ReactElement {
  useDocumentTitle(`${title} · Sheepskin`);
  return (
    <Stack>
      <div>
        <Title size="h2">{title}</Title>
        <Text c="dimmed" size="sm" visibleFrom="xs">
          {summary}
        </Text>
      </div>
      {children}
    </Stack>
  );
}
