import solc from "solc";
import { answerParent } from "../build/helper-process.js";

answerParent((standardJson: string) => solc.compile(standardJson));
