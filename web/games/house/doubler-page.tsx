import type { ReactElement } from "react";
import { useLocation } from "wouter";
import { DOUBLER_MULTIPLE, DoublerClient, type FlipState, MISSED_ANSWER } from "../../../games/index.js";
import { Amount, shortAmount } from "../../components/amount.js";
import { Problem } from "../../components/loaded.js";
import { Columns } from "../../components/panel.js";
import { Headline, Stage } from "../../components/stage.js";
import { useClient } from "../../session/account.js";
import { HousePanels, Payout, StakeForm, useOwnWager, WagerClock } from "./wager.js";

export function DoublerPage({ id }: { id: bigint | undefined }): ReactElement {
  const client = useClient(DoublerClient);
  const [, navigate] = useLocation();
  const { state: flip, error } = useOwnWager(client, "doubler", id);
  const flipping = id !== undefined && !error && flip?.payout === undefined;
  const side = flipping ? "spinning" : flip?.payout === 0n ? "nothing" : "double";
  return (
    <Columns
      aside={
        <HousePanels
          client={client}
          limits={({ largestPayout }) => ({ "Largest bet": <Amount value={largestPayout / DOUBLER_MULTIPLE} /> })}
        />
      }
    >
      {error && !flip && <Problem error={error} />}
      <Stage felt>
        <div className="coin" data-side={side} aria-hidden>
          {{ spinning: "?", nothing: "0", double: "×2" }[side]}
        </div>
        <FlipNews flip={flip} flipping={flipping} />
        <div className="clock-place">{flip && <WagerClock client={client} wager={flip} />}</div>
      </Stage>
      <StakeForm
        client={client}
        multiple={DOUBLER_MULTIPLE}
        label="Flip"
        waiting={flipping || flip?.status === "missed"}
        bet={async (stake) => navigate(`/doubler/${await client.flip(stake)}`, { replace: true })}
      />
    </Columns>
  );
}

function FlipNews({ flip, flipping }: { flip: FlipState | undefined; flipping: boolean }): ReactElement {
  if (flipping) return <Headline detail="The house is proving its answer.">The coin is in the air</Headline>;
  if (flip?.payout === undefined) return <Headline detail="Choose a stake, and flip.">Double or nothing</Headline>;
  const detail = flip.missed ? MISSED_ANSWER : `You staked ${shortAmount(flip.stake)}.`;
  return <Payout staked={flip.stake} payout={flip.payout} detail={detail} />;
}
