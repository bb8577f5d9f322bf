import { Button, Menu } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Check, ChevronDown, Coins, Copy, Plus } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { providerOf } from "../../games/common/chain.js";
import { Amount } from "../components/amount.js";
import { Identicon, shortAddress } from "../components/player-name.js";
import { toast, toastError } from "../components/toasts.js";
import { useAccount, useClientOptions } from "../session/account.js";
import { useLive } from "../session/live.js";
import { addLocalAccount, addTestEth, localAccounts } from "../session/local-accounts.js";
import { useSite } from "../session/site.js";
import { useWallets } from "../session/wallets.js";
import { useConnect, WalletIcon } from "./account-gate.js";

export function AccountMenu(): ReactElement {
  const site = useSite();
  const { options, wallet, wrongChain, choose } = useAccount();
  const address = options?.signer.address;
  const wallets = useWallets();
  const connect = useConnect();
  const locals = useQuery({ queryKey: ["local-accounts"], queryFn: () => localAccounts(site), enabled: false });

  const item = (label: string, icon: ReactNode, action: () => unknown, chosen = false): ReactElement => (
    <Menu.Item
      key={label}
      leftSection={icon}
      rightSection={chosen && <Check size={16} aria-label="in use" />}
      onClick={() => Promise.resolve(action()).catch(toastError)}
    >
      {label}
    </Menu.Item>
  );
  const copyAddress = async (text: string): Promise<void> => {
    await navigator.clipboard.writeText(text);
    toast("Copied your address.");
  };
  return (
    <Menu position="bottom-end" width={260} shadow="md" onOpen={() => void locals.refetch()}>
      <Menu.Target>
        <Button
          variant="default"
          px="sm"
          leftSection={address && <Identicon address={address} />}
          rightSection={<ChevronDown size={14} />}
          title={address ? `Account ${address}` : undefined}
        >
          {address ? <Balance /> : wrongChain === undefined ? "No account" : "Wrong network"}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {address && item(`Copy ${shortAddress(address)}`, <Copy size={18} />, () => copyAddress(address))}
        {address && site.localChain && item("Get test ETH", <Coins size={18} />, () => addTestEth(site, address))}
        {site.localChain && (
          <>
            <Menu.Label>Test accounts</Menu.Label>
            {locals.data?.map(({ address: own }) =>
              item(shortAddress(own), <Identicon address={own} size={18} />, () => choose(own), own === address),
            )}
            {item("New test account", <Plus size={18} />, async () => choose((await addLocalAccount(site)).address))}
          </>
        )}
        <Menu.Label>{wallets.length > 0 ? "Wallets" : "No wallet found in this browser"}</Menu.Label>
        {wallets.map((each) =>
          item(each.info.name, <WalletIcon wallet={each} />, () => connect(each), each === wallet),
        )}
      </Menu.Dropdown>
    </Menu>
  );
}

function Balance(): ReactNode {
  const { signer } = useClientOptions();
  const { data } = useLive(["balance"], () => providerOf(signer).getBalance(signer.address));
  return data === undefined ? shortAddress(signer.address) : <Amount value={data} />;
}
