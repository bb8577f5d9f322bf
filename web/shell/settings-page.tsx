import { Alert, Anchor, Button, FileButton, Group, PasswordInput, Radio, Stack, Text, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Download, Upload } from "lucide-react";
import { type ReactElement, useRef, useState } from "react";
import { exportSecrets, importSecrets } from "../../games/index.js";
import { InputError } from "../../prover/errors.js";
import { ServiceClient } from "../../prover/service/client.js";
import { ActionButton, ActionForm } from "../components/action.js";
import { Panel } from "../components/panel.js";
import { toast, toastError } from "../components/toasts.js";
import { useAccount } from "../session/account.js";
import { useProverService } from "../session/settings.js";
import { useSite } from "../session/site.js";

/** Room for a hundred thousand games. A larger file is some other file, and reading it would hang the tab. */
const LARGEST_IMPORT_MB = 50;

export function SettingsPage(): ReactElement {
  return (
    <Stack maw={640}>
      <ProverSettings />
      <SecretSettings />
      <Text size="xs" c="dimmed">
        Sheepskin is free software under the GPL, version 3. This page includes{" "}
        <Anchor href="licenses.txt" inherit underline="always">
          other people’s work
        </Anchor>
        .
      </Text>
    </Stack>
  );
}

function ProverSettings(): ReactElement {
  const [service, setService] = useProverService();
  const [place, setPlace] = useState(service ? "service" : "browser");
  const [url, setUrl] = useState(service?.url ?? location.origin);
  const [apiKey, setApiKey] = useState(service?.apiKey ?? "");

  const choosePlace = (next: string): void => {
    setPlace(next);
    if (next === "browser") setService(null);
  };
  const save = async (): Promise<void> => {
    await new ServiceClient(url.trim(), { apiKey, retryForMs: 0 }).circuits();
    setService({ url: url.trim(), apiKey });
    toast("Proofs are now made on the service.");
  };
  return (
    <Panel title="Proofs">
      <Radio.Group value={place} onChange={choosePlace} label="Where to make them">
        <Stack gap="xs" mt="xs">
          <Radio
            value="browser"
            label="In this browser"
            description="Your moves stay on this device until you reveal them."
          />
          <Radio
            value="service"
            label="On a prover service"
            description="The service will see each move that it proves."
          />
        </Stack>
      </Radio.Group>
      {place === "service" && (
        <ActionForm action={save}>
          {(submit) => (
            <Stack gap="sm" align="stretch">
              <Alert color="orange">
                The service will see your move, your wolf and your cards, and whoever runs it could play against you.
                Use only one that you run or trust.
              </Alert>
              <TextInput label="Service URL" value={url} onChange={(event) => setUrl(event.currentTarget.value)} />
              <PasswordInput
                label="API key, if it needs one"
                autoComplete="off"
                value={apiKey}
                onChange={(event) => setApiKey(event.currentTarget.value)}
              />
              <Group>
                <Button {...submit()}>Use this service</Button>
              </Group>
            </Stack>
          )}
        </ActionForm>
      )}
    </Panel>
  );
}

function SecretSettings(): ReactElement {
  const { store, localChain } = useSite();
  // A newcomer's test account may be stored just after this page opens.
  const account = useAccount().options?.signer.address;
  const count = useQuery({ queryKey: ["secrets", account], queryFn: async () => (await store.list()).length });
  const resetFile = useRef<() => void>(null);

  const download = async (): Promise<void> => {
    const href = URL.createObjectURL(new Blob([await exportSecrets(store)], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: "sheepskin-secrets.json" }).click();
    URL.revokeObjectURL(href);
  };
  const upload = async (file: File): Promise<void> => {
    resetFile.current?.();
    if (file.size > LARGEST_IMPORT_MB * 2 ** 20) {
      throw new InputError(`${file.name} is over ${LARGEST_IMPORT_MB} MB, so it is not a secrets file.`);
    }
    const added = await importSecrets(store, await file.text(), file.name);
    toast(added > 0 ? `Imported ${secrets(added)}.` : "This browser already has all of those secrets.");
    await count.refetch();
  };
  return (
    <Panel title="Secrets">
      <Text size="sm">
        This browser holds {count.data === undefined ? "your secrets" : secrets(count.data)}: the moves and salts behind
        your commitments{localChain && ", and the keys of your test accounts"}. A game cannot be finished without its
        secret, so export them before you clear this site’s data or move to another browser. Anyone who reads the file
        learns your hidden moves.
      </Text>
      <Group>
        <ActionButton variant="default" leftSection={<Download size={16} />} action={download}>
          Export secrets
        </ActionButton>
        <FileButton resetRef={resetFile} accept=".json" onChange={(file) => file && upload(file).catch(toastError)}>
          {(props) => (
            <Button {...props} variant="default" leftSection={<Upload size={16} />}>
              Import secrets
            </Button>
          )}
        </FileButton>
      </Group>
    </Panel>
  );
}

function secrets(count: number): string {
  return count === 1 ? "1 secret" : `${count} secrets`;
}
