import type { LucideIcon } from "lucide-react";
import type { ComponentType, ReactElement } from "react";

export interface GamePage {
  /** The page is at `#/<path>`, and one game of it at `#/<path>/<id>`. */
  path: string;
  title: string;
  summary: string;
  icon: LucideIcon;
  /** The picture on its card on the home page, and the hue behind that, in degrees. */
  cover: ReactElement;
  hue: number;
  /** The page is offered only where this contract is deployed. */
  contract: string;
  /** What the player proves, to load ahead of the first move. */
  circuits?: readonly string[];
  Page: ComponentType<{ id: bigint | undefined }>;
  /** Runs on every page, to make forced moves and tell of the other side's. */
  Watcher?: ComponentType;
}
