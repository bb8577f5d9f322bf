import { QueryClient } from "@tanstack/react-query";

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    // The local chain needs no network, and structural sharing would strip the names from ethers's results.
    queries: { networkMode: "always", retry: false, structuralSharing: false },
    mutations: { networkMode: "always" },
  },
});
