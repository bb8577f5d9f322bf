import { parentPort } from "node:worker_threads";
import solc from "solc";

parentPort?.on("message", (standardJson: string) => parentPort?.postMessage(solc.compile(standardJson)));
