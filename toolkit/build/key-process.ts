import { makeDevelopmentKey } from "../keys/development-key.js";
import { answerParent } from "./helper-process.js";

answerParent(makeDevelopmentKey);
