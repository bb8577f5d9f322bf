// The shapes of requests and answers. Fastify checks requests against them, and /docs is drawn from them.
import { type TObject, type TProperties, type TUnsafe, Type } from "typebox";
import type { Calldata } from "../groth16/proof.js";
import type { ProofAnswer } from "./answers.js";

/** An object with these fields and no others, so that a misspelt one is refused and not ignored. */
export function Fields<Properties extends TProperties>(properties: Properties, options = {}): TObject<Properties> {
  return Type.Object(properties, { ...options, additionalProperties: false });
}

/** The range is left to the check that every signal goes through, which words its refusals best. */
export function FieldElement(meaning: string, example = "1"): TUnsafe<string | number> {
  const description = `${meaning}, as a decimal or 0x string or a safe integer, below the field's order.`;
  return Type.Unsafe<string | number>({ type: ["string", "number"], description, examples: [example] });
}

export function AnyObject<T = object>(description: string, options = {}): TUnsafe<T> {
  return Type.Unsafe<T>({ ...options, type: "object", additionalProperties: true, description });
}

const Strings = Type.Array(Type.String());

const PROOF_ANSWER = {
  proof: Type.Object(
    { pi_a: Strings, pi_b: Type.Array(Strings), pi_c: Strings, protocol: Type.String(), curve: Type.String() },
    { description: "The proof, as snarkjs writes it." },
  ),
  publicSignals: Strings,
  signals: AnyObject<ProofAnswer["signals"]>("The public signals by name."),
  calldata: Type.Unsafe<Calldata>({
    type: "array",
    items: {},
    description: "The arguments of the verifier contract's verifyProof(a, b, c, signals).",
  }),
};

/** A proof answer, with whatever else the route adds. */
export function ProofAnswerWith<Extra extends TProperties>(extra: Extra): TObject<typeof PROOF_ANSWER & Extra> {
  return Type.Object({ ...PROOF_ANSWER, ...extra }, { description: "The proof." });
}

export const ErrorDetail = Type.Object({
  code: Type.String({ examples: ["broken_rule"] }),
  message: Type.String(),
  signal: Type.Optional(Type.String({ description: "The signal or field at fault." })),
});

export const ErrorAnswer = Type.Object(
  { error: ErrorDetail },
  { description: "400 malformed, 422 broken rule, 401, 403, 404, 413; 429 and 503 come with Retry-After." },
);

export const CircuitParams = Type.Object({ name: Type.String({ description: "The circuit's name." }) });

export const CircuitInput = AnyObject("An object with the circuit's input signals by name.");
