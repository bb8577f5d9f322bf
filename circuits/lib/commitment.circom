pragma circom 2.2.0;

include "poseidon3.circom";

// Poseidon(context, value, salt), the same in Solidity and TypeScript.
//
// The contract derives the context, so that a commitment holds for one player in one game. The salt is a fresh random
// field element, so that nobody can find the value by trying each one.
template Commitment() {
    signal input context;
    signal input value;
    signal input salt;
    signal output out <== Poseidon3()([context, value, salt]);
}
