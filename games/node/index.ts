// `sheepskin/games/node`: what a game client needs in Node, and a browser cannot load.
export { defaultSecretsFolder, FileSecretStore } from "../common/node/file-secret-store.js";
