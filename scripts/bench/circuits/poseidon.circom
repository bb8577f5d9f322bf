pragma circom 2.2.0;

include "circomlib/circuits/poseidon.circom";

// A chain of hashes: 240 constraints a link, and every wire a full field element.
template PoseidonChain(links) {
    signal input start;
    signal output end;
    signal chain[links + 1];
    chain[0] <== start;
    for (var i = 0; i < links; i++) chain[i + 1] <== Poseidon(2)([chain[i], start]);
    end <== chain[links];
}
