import { Button, Group, Stack, Text, TextInput } from "@mantine/core";
import { type ReactElement, useState } from "react";
import { TRICK_MAX_BYTES, TricksClient } from "../../../games/index.js";
import { ActionForm } from "../../components/action.js";
import { Loaded } from "../../components/loaded.js";
import { PlayerName } from "../../components/player-name.js";
import { Stage } from "../../components/stage.js";
import { useClient } from "../../session/account.js";
import { useLive } from "../../session/live.js";

export function TricksPage(): ReactElement {
  const client = useClient(TricksClient);
  const trick = useLive(["trick"], async () => (await client.trick()) ?? null);
  const [text, setText] = useState("");
  const setTrick = async (): Promise<void> => {
    await client.setTrick(text);
    setText("");
  };
  return (
    <Stack maw={720}>
      <Stage>
        <Loaded query={trick}>
          {(trick) => (
            <div className="trick" role="status">
              <Text size="sm" c="dimmed">
                The trick to be done
              </Text>
              <bdi className="user-text">{trick?.text ?? "None yet"}</bdi>
              <Text size="sm" c="dimmed">
                {trick ? (
                  <>Set by {trick.setBy === client.player ? "you" : <PlayerName address={trick.setBy} />}</>
                ) : (
                  "Set the first."
                )}
              </Text>
            </div>
          )}
        </Loaded>
      </Stage>
      <ActionForm action={setTrick}>
        {(submit) => (
          <Group align="end" wrap="nowrap">
            <TextInput
              flex={1}
              label="The next trick"
              description={`Up to ${TRICK_MAX_BYTES} bytes, on chain for everyone to read.`}
              placeholder="Kickflip over the sheep"
              value={text}
              onChange={(event) => setText(event.currentTarget.value)}
            />
            <Button {...submit()}>Set trick</Button>
          </Group>
        )}
      </ActionForm>
    </Stack>
  );
}
