// The only file of the toolkit that knows Hardhat. Its network is used without its runtime, which needs a config file.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { BrowserProvider, type Eip1193Provider, hexlify, type JsonRpcError, parseEther, randomBytes } from "ethers";
import { defaultHardhatNetworkParams } from "hardhat/internal/core/config/default-config.js";
import { JsonRpcHandler } from "hardhat/internal/hardhat-network/jsonrpc/handler.js";
import { createHardhatNetworkProvider } from "hardhat/internal/hardhat-network/provider/provider.js";
import { LOCAL_ACCOUNTS, LOCAL_CHAIN_ID, localWallet } from "../../prover/deployment/local-chain.js";
import { InputError } from "../../prover/errors.js";

export interface DevChain {
  provider: BrowserProvider;
  /** Serves JSON-RPC on 127.0.0.1. Port 0 takes any free one. */
  listen(port: number): Promise<{ url: string; close(): Promise<void> }>;
}

export interface DevChainOptions {
  chainId?: number;
  /** Also mines a block this often, so that deadlines pass while nobody moves. */
  blockTimeMs?: number;
}

/** An empty EVM in this process, with funded accounts. It mines each transaction at once. */
export async function createDevChain({
  chainId = LOCAL_CHAIN_ID,
  blockTimeMs = 0,
}: DevChainOptions = {}): Promise<DevChain> {
  const { hardfork, blockGasLimit, chains } = defaultHardhatNetworkParams;
  const node = await createHardhatNetworkProvider(
    {
      chainId,
      networkId: chainId,
      hardfork,
      blockGasLimit,
      chains,
      genesisAccounts: Array.from({ length: LOCAL_ACCOUNTS }, (_, index) => ({
        privateKey: localWallet(index).privateKey,
        balance: parseEther("10000"),
      })),
      // Secrets are keyed by block hash, so no two chains may share one, even if they start in the same second.
      coinbase: hexlify(randomBytes(20)),
      minGasPrice: 0n,
      automine: true,
      intervalMining: blockTimeMs,
      mempoolOrder: "fifo",
      // Otherwise each block adds a second, and a busy chain's clock runs ahead of the players'.
      allowBlocksWithSameTimestamp: true,
      allowUnlimitedContractSize: false,
      throwOnTransactionFailures: true,
      throwOnCallFailures: true,
      enableTransientStorage: false,
      enableRip7212: false,
    },
    { enabled: false },
  );

  return {
    provider: new InProcessProvider(node, chainId),
    async listen(port) {
      const server = createServer(new JsonRpcHandler(node).handleHttp).listen(port, "127.0.0.1");
      await once(server, "listening").catch((cause) => {
        const advice = cause.code === "EADDRINUSE" ? "it is in use. Stop what uses it, or set" : `${cause.code}. Check`;
        throw new InputError(`The local chain cannot listen on port ${port}: ${advice} CHAIN_PORT.`, { cause });
      });
      return {
        url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
        async close() {
          server.close().closeAllConnections();
          await once(server, "close");
        },
      };
    },
  };
}

/** ethers without its request queue and its 250 ms cache, which gives stale nonces on a chain that mines at once. */
class InProcessProvider extends BrowserProvider {
  readonly #node: Eip1193Provider;

  constructor(node: Eip1193Provider, chainId: number) {
    super(node, chainId, { staticNetwork: true, cacheTimeout: -1, pollingInterval: 20 });
    this.#node = node;
  }

  override async send(method: string, params: unknown[]): Promise<unknown> {
    try {
      return await this.#node.request({ method, params });
    } catch (error) {
      const { code, message, data } = error as JsonRpcError["error"];
      throw this.getRpcError({ method, params, id: 0, jsonrpc: "2.0" }, { id: 0, error: { code, message, data } });
    }
  }
}
