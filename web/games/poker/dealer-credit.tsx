import type { ReactElement } from "react";
import type { PokerClient } from "../../../games/index.js";
import { Credit } from "../../components/credit.js";

export function DealerCredit({ client }: { client: PokerClient }): ReactElement {
  return <Credit client={client.dealer} note="Change from the dealer’s fees, and any share of a forfeited bond." />;
}
