import { answer, type Request } from "../../prover/threads/tasks.js";

addEventListener("message", async ({ data }: MessageEvent<Request>) => postMessage(await answer(data)));
