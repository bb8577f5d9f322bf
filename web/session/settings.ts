import { readLocalStorageValue, useLocalStorage } from "@mantine/hooks";

export interface ProverService {
  url: string;
  apiKey: string;
}

const PROVER_SERVICE = "sheepskin.v1.prover-service";
const ACCOUNT = "sheepskin.v1.account";

/** Undefined, the default, means that proofs are made in this browser. */
export function readProverService(): ProverService | undefined {
  return readLocalStorageValue<ProverService | null>({ key: PROVER_SERVICE, defaultValue: null }) ?? undefined;
}

export function useProverService(): [ProverService | null, (service: ProverService | null) => void, unknown] {
  return useLocalStorage<ProverService | null>({
    key: PROVER_SERVICE,
    defaultValue: null,
    getInitialValueInEffect: false,
  });
}

/** A local account's address, or a wallet's reverse-DNS name. Each tab has its own, so one person can play both sides. */
export function readAccountChoice(): string | null {
  return sessionStorage.getItem(ACCOUNT) ?? localStorage.getItem(ACCOUNT);
}

export function writeAccountChoice(choice: string): void {
  sessionStorage.setItem(ACCOUNT, choice);
  localStorage.setItem(ACCOUNT, choice);
}
