// The service that one would write without Sheepskin. Its files are read once, which is in its favour.
import Fastify from "fastify";
import { type CircuitSignals, groth16 } from "snarkjs";
import { loadCircuit } from "../../../prover/artifacts/built-circuit.js";

const { wasm, zkey } = await loadCircuit("rpsCommit");
const app = Fastify();
app.post<{ Body: { input: CircuitSignals } }>("/v1/circuits/rpsCommit/prove", ({ body }) =>
  groth16.fullProve(body.input, wasm, zkey),
);
console.log(await app.listen({ host: "127.0.0.1", port: 0 }));
