import { useQuery } from "@tanstack/react-query";
import { createContext, type ReactElement, type ReactNode, use, useEffect, useMemo, useState } from "react";
import type { Account, ClientOptions } from "../../games/index.js";
import { provers } from "../proving/provers.js";
import { recordTransaction } from "./activity.js";
import { addLocalAccount, localAccounts } from "./local-accounts.js";
import { readAccountChoice, writeAccountChoice } from "./settings.js";
import { type Site, useSite } from "./site.js";
import { type BrowserWallet, readWallet, useWallets, watchWallet } from "./wallets.js";

export interface AccountState {
  loading: boolean;
  error: Error | null;
  /** What the game clients are made from, once there is an account on the right chain. */
  options: ClientOptions | undefined;
  /** The chosen wallet. Without one, the account is local. */
  wallet: BrowserWallet | undefined;
  wrongChain: number | undefined;
  /** Takes a local account's address or a wallet's reverse-DNS name. */
  choose(choice: string): void;
}

const AccountContext = createContext<AccountState | undefined>(undefined);

export function useAccount(): AccountState {
  return use(AccountContext) as AccountState;
}

/** For components below `AccountGate`, where there is always an account. */
export function useClientOptions(): ClientOptions {
  return useAccount().options as ClientOptions;
}

export function useClient<Client>(Class: new (options: ClientOptions) => Client): Client {
  const options = useClientOptions();
  return useMemo(() => new Class(options), [Class, options]);
}

export function AccountProvider({ children }: { children: ReactNode }): ReactElement {
  const site = useSite();
  const [choice, setChoice] = useState(readAccountChoice);
  const wallet = useWallets().find(({ info }) => info.rdns === choice);
  const { data, error, isPending, refetch } = useQuery({
    queryKey: ["account", choice, wallet?.info.uuid],
    queryFn: async (): Promise<{ signer?: Account; wrongChain?: number }> =>
      (wallet ? await readWallet(wallet, site.deployment.chainId) : await readLocalAccount(site, choice)) ?? {},
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  useEffect(() => wallet && watchWallet(wallet, () => void refetch()), [wallet, refetch]);

  const state = useMemo((): AccountState => {
    const { deployment, store } = site;
    const { signer, wrongChain } = data ?? {};
    return {
      loading: isPending,
      error,
      options: signer && { deployment, store, signer, provers, onTransaction: recordTransaction },
      wallet,
      wrongChain,
      choose(next) {
        writeAccountChoice(next);
        if (next === choice) void refetch();
        else setChoice(next);
      },
    };
  }, [site, data, error, isPending, wallet, choice, refetch]);
  return <AccountContext value={state}>{children}</AccountContext>;
}

/** The chosen local account, or else the first, which a newcomer gets without asking. */
async function readLocalAccount(site: Site, choice: string | null): Promise<{ signer: Account } | undefined> {
  if (!site.localChain) return undefined;
  return navigator.locks.request("local-account", async () => {
    const accounts = await localAccounts(site);
    const signer = accounts.find(({ address }) => address === choice) ?? accounts[0] ?? (await addLocalAccount(site));
    // A wallet that was chosen may still announce itself.
    if (choice === null || choice.startsWith("0x")) writeAccountChoice(signer.address);
    return { signer };
  });
}
