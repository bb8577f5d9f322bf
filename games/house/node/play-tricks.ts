import type { PlayContext } from "../../common/node/game.js";
import { plainText } from "../../common/node/terminal.js";
import { parseTrick, type Trick, TricksClient } from "../tricks-client.js";
import { isQuit } from "./at-the-table.js";

export async function playTricks(context: PlayContext): Promise<unknown> {
  const { terminal, flags } = context;
  const client = new TricksClient(context);
  const show = async (): Promise<Trick | undefined> => {
    const trick = await client.trick();
    const setBy = trick?.setBy === client.player ? "you" : trick?.setBy;
    terminal.say(trick ? `The trick to do: ${plainText(trick.text)}\nSet by ${setBy}.` : "Nobody has set a trick yet.");
    return trick;
  };

  let text = typeof flags.set === "string" ? flags.set : undefined;
  if (text === undefined) {
    const trick = await show();
    const parse = (typed: string): string | undefined => (typed && !isQuit(typed) ? parseTrick(typed) : undefined);
    if (!flags.show) text = await terminal.ask("A new trick, or Enter to leave:", parse);
    if (!text) return { trick: trick ?? null };
  }
  await client.setTrick(text);
  return { trick: await show() };
}
