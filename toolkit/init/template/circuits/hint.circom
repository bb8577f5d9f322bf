pragma circom 2.2.0;

// I know a number and a salt such that
//   - the number is from 1 to 100,
//   - commitment = Poseidon(context, number, salt), and
//   - hint is 0 if the guess is the number, 1 if the number is higher, and 2 if it is lower.
//
// Public signals: commitment, hint, context, guess.

include "circomlib/circuits/bitify.circom";
include "circomlib/circuits/comparators.circom";
include "sheepskin/circuits/lib/commitment.circom";

template Hint() {
    signal input context;
    signal input guess;
    signal input number;
    signal input salt;
    signal output commitment;
    signal output hint;

    // Signals wrap around, so a difference below 0 is huge and has no 7 bits. LessThan is sound only on such inputs.
    _ <== Num2Bits(7)(number - 1); // rule: the number is at least 1
    _ <== Num2Bits(7)(100 - number); // rule: the number is at most 100
    _ <== Num2Bits(7)(guess); // rule: the guess is below 128

    signal higher <== LessThan(7)([guess, number]);
    signal lower <== LessThan(7)([number, guess]);
    hint <== higher + 2 * lower; // rule: the hint is true

    commitment <== Commitment()(context, number, salt);
}

component main {public [context, guess]} = Hint();
