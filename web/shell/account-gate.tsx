import { Alert, Group, Stack, Text } from "@mantine/core";
import { Fragment, type ReactElement, type ReactNode } from "react";
import { ActionButton } from "../components/action.js";
import { Problem, Waiting } from "../components/loaded.js";
import { Panel } from "../components/panel.js";
import { useAccount } from "../session/account.js";
import { useSite } from "../session/site.js";
import { type BrowserWallet, connectWallet, switchChain, useWallets } from "../session/wallets.js";

/** Shows its children once there is an account on the right chain, and starts them afresh for each account. */
export function AccountGate({ children }: { children: ReactNode }): ReactElement {
  const site = useSite();
  const { options, loading, error, wallet, wrongChain } = useAccount();
  if (options) return <Fragment key={options.signer.address}>{children}</Fragment>;
  if (loading) return <Waiting />;
  if (error) return <Problem error={error} />;
  if (!wallet || wrongChain === undefined) return <ConnectPanel />;
  return (
    <Alert color="orange" title="Wrong network">
      <Stack align="start" gap="sm">
        {wallet.info.name} is on chain {wrongChain}, but these games are on chain {site.deployment.chainId}.
        <ActionButton action={() => switchChain(wallet, site)}>Switch network</ActionButton>
      </Stack>
    </Alert>
  );
}

export function useConnect(): (wallet: BrowserWallet) => Promise<void> {
  const { choose } = useAccount();
  return async (wallet) => {
    await connectWallet(wallet);
    choose(wallet.info.rdns);
  };
}

export function WalletIcon({ wallet }: { wallet: BrowserWallet }): ReactElement {
  return <img src={wallet.info.icon} alt="" width={18} height={18} />;
}

function ConnectPanel(): ReactElement {
  const wallets = useWallets();
  const connect = useConnect();
  return (
    <Panel title="Connect a wallet">
      <Text size="sm">
        These games are on chain {useSite().deployment.chainId}.{" "}
        {wallets.length === 0 && "No wallet was found in this browser. Install one, and reload the page."}
      </Text>
      <Group>
        {wallets.map((wallet) => (
          <ActionButton
            key={wallet.info.uuid}
            leftSection={<WalletIcon wallet={wallet} />}
            action={() => connect(wallet)}
          >
            Connect {wallet.info.name}
          </ActionButton>
        ))}
      </Group>
    </Panel>
  );
}
