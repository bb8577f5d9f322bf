pragma circom 2.2.0;

include "circomlib/circuits/bitify.circom";
include "circomlib/circuits/sha256/sha256.circom";

// About 30,000 constraints for each 512-bit block, and nearly every wire a bit.
template Sha256Preimage(length) {
    signal input message[length];
    signal output prefix;
    signal digest[256] <== Sha256(length)(message);
    signal kept[248];
    for (var i = 0; i < 248; i++) kept[i] <== digest[i];
    prefix <== Bits2Num(248)(kept);
}
