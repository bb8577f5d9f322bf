import { parentPort, workerData } from "node:worker_threads";
import { makeDevelopmentKey } from "../keys/development-key.js";

parentPort?.postMessage(await makeDevelopmentKey(workerData));
