pragma circom 2.2.0;

include "circomlib/circuits/poseidon.circom";

// The one value that a keeper's committed secret gives a seed.
//
// The secret is a random field element, so its commitment needs no salt. The contract derives the seed from the
// request and the hash of its block, and supplies both the seed and the commitment.
template KeeperValue() {
    signal input secretCommitment;
    signal input seed;
    signal input secret;
    signal output value;

    signal opened <== Poseidon(1)([secret]);
    secretCommitment === opened; // rule: the secret is the committed one

    value <== Poseidon(2)([secret, seed]);
}
