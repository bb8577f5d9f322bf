import { readFileSync } from "node:fs";
import swagger from "@fastify/swagger";
import swaggerUi from "@fastify/swagger-ui";
import { packagePath } from "../../package-path.js";
import type { ServiceApp } from "../plugin.js";
import { ErrorAnswer } from "../schemas.js";

/** The browser itself holds the page to this service's own files. */
const OWN_FILES_ONLY =
  "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

/** Describes every route that is added after this call. */
export async function serveDocs(app: ServiceApp): Promise<void> {
  const { version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  await app.register(swagger, {
    openapi: {
      openapi: "3.1.0",
      info: { title: "Sheepskin prover service", version },
      components: {
        securitySchemes: {
          apiKey: { type: "http", scheme: "bearer", description: "Needed once the service has API_KEYS." },
        },
      },
    },
    transform: ({ schema, url, route }) => ({
      url,
      schema: {
        ...schema,
        security: (route.config?.access ?? "key") === "key" ? [{ apiKey: [] }] : [],
        response: { ...(schema?.response as object), "4xx": ErrorAnswer, "5xx": ErrorAnswer },
      },
    }),
  });
  await app.register(async (docs) => {
    docs.addHook("onRoute", (route) => {
      route.config = { ...route.config, access: "open" };
    });
    docs.get("/openapi.json", { schema: { hide: true } }, async () => app.swagger());
    await docs.register(swaggerUi, {
      routePrefix: "/docs",
      staticCSP: OWN_FILES_ONLY,
      uiConfig: { validatorUrl: null },
      theme: { title: "Sheepskin API" },
    });
  });
}
