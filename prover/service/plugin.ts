import type { TypeBoxTypeProvider } from "@fastify/type-provider-typebox";
import type {
  FastifyBaseLogger,
  FastifyInstance,
  FastifyReply,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from "fastify";
import type { ProofAnswer } from "./answers.js";

declare module "fastify" {
  interface FastifyContextConfig {
    /**
     * Who may call the route once the service has API keys: key holders (the default), or anyone, limited by address.
     * An "unlimited" route must cost next to nothing.
     */
    access?: "key" | "open" | "unlimited";
    /** The route starts no work, and goes on answering while the service shuts down. */
    whileDraining?: boolean;
  }
}

/** Fastify, with each request's type taken from its route's TypeBox schema. */
export type ServiceApp = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  TypeBoxTypeProvider
>;

export interface RouteContext {
  /** Proves for the caller of `reply`: within the queue's bound and deadline, and only while that caller waits. */
  prove(reply: FastifyReply, circuit: string, input: object): Promise<ProofAnswer>;
}

/**
 * Adds routes to the service, under their full paths. A handler reports a failure by throwing a `SheepskinError`,
 * whose message goes to the caller and never to the log; any other error answers 500.
 */
export type RoutePlugin = (app: ServiceApp, context: RouteContext) => void | Promise<void>;
