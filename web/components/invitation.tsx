import { Button, CopyButton } from "@mantine/core";
import { Bot, Check, Link } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { requestBot } from "../session/bots.js";
import { useSite } from "../session/site.js";
import { ActionButton } from "./action.js";

/** The page's own address names the game, so it is the invitation. */
export function CopyInvitation(): ReactElement {
  return (
    <CopyButton value={location.href} timeout={2000}>
      {({ copied, copy }) => (
        <Button variant="default" leftSection={copied ? <Check size={16} /> : <Link size={16} />} onClick={copy}>
          {copied ? "Link copied" : "Copy invitation link"}
        </Button>
      )}
    </CopyButton>
  );
}

export function AddBot({ game, id }: { game: string; id: bigint }): ReactNode {
  return (
    useSite().localChain && (
      <ActionButton variant="default" leftSection={<Bot size={16} />} action={() => requestBot(game, id)}>
        Seat a bot
      </ActionButton>
    )
  );
}
