import { Club, Coins, Footprints, LoaderPinwheel, PawPrint, Scissors, Spade, Sparkles } from "lucide-react";
import { useSite } from "../session/site.js";
import { COVERS } from "./covers.js";
import type { GamePage } from "./game-page.js";
import { BlackjackPage } from "./house/blackjack-page.js";
import { DoublerPage } from "./house/doubler-page.js";
import { RoulettePage } from "./house/roulette-page.js";
import { SkatePage } from "./house/skate-page.js";
import { TricksPage } from "./house/tricks-page.js";
import { PokerPage } from "./poker/poker-page.js";
import { RpsPage, RpsWatcher } from "./rps/rps-page.js";
import { WolfPage, WolfWatcher } from "./wolf/wolf-page.js";

const GAME_PAGES: GamePage[] = [
  {
    path: "rps",
    title: "Rock-paper-scissors",
    summary: "Commit to a move, prove that it is one of the three, and reveal.",
    icon: Scissors,
    cover: COVERS.rps,
    hue: 70,
    contract: "RockPaperScissors",
    circuits: ["rpsCommit"],
    Page: RpsPage,
    Watcher: RpsWatcher,
  },
  {
    path: "wolf",
    title: "Hunting the Wolf",
    summary: "One of the sheep is a wolf. It proves each kill, and never says which.",
    icon: PawPrint,
    cover: COVERS.wolf,
    hue: 140,
    contract: "HuntingTheWolf",
    circuits: ["wolfKillSheep", "shepherdKillSheep"],
    Page: WolfPage,
    Watcher: WolfWatcher,
  },
  {
    path: "poker",
    title: "Texas hold’em",
    summary: "No limit, for two to nine. The dealer proves every shuffle.",
    icon: Spade,
    cover: COVERS.poker,
    hue: 250,
    contract: "PokerTable",
    circuits: ["pokerHoleCards"],
    Page: PokerPage,
  },
  {
    path: "roulette",
    title: "Roulette",
    summary: "One wheel with a single zero, shared by everyone. The house proves each spin.",
    icon: LoaderPinwheel,
    cover: COVERS.roulette,
    hue: 25,
    contract: "House",
    Page: RoulettePage,
  },
  {
    path: "blackjack",
    title: "Blackjack",
    summary: "Naturals pay 3:2, and no card exists before you see it.",
    icon: Club,
    cover: COVERS.blackjack,
    hue: 185,
    contract: "House",
    Page: BlackjackPage,
  },
  {
    path: "doubler",
    title: "Maybe Doubler",
    summary: "Even odds of getting double.",
    icon: Coins,
    cover: COVERS.doubler,
    hue: 90,
    contract: "House",
    Page: DoublerPage,
  },
  {
    path: "tricks",
    title: "Tricks",
    summary: "Read the trick to be done, or set the next one.",
    icon: Sparkles,
    cover: COVERS.tricks,
    hue: 315,
    contract: "Tricks",
    Page: TricksPage,
  },
  {
    path: "skate",
    title: "Skate Swag",
    summary: "Practice, rest, and level up your skater.",
    icon: Footprints,
    cover: COVERS.skate,
    hue: 220,
    contract: "SkateSwag",
    Page: SkatePage,
  },
];

export function useGamePages(): GamePage[] {
  const { contracts } = useSite().deployment;
  return GAME_PAGES.filter(({ contract }) => contract in contracts);
}
