pragma circom 2.2.0;

include "circomlib/circuits/bitify.circom";

function bitLength(n) {
    var bits = 0;
    while (n >> bits != 0) bits++;
    return bits;
}

// `in` is one of 0 .. bound - 1. The bound is far below r, so neither of the two numbers here can have wrapped.
template Below(bound) {
    signal input in;

    _ <== Num2Bits(bitLength(bound - 1))(in);
    _ <== Num2Bits(bitLength(bound - 1))(bound - 1 - in);
}

// `out` is `replacement` if `in` is `match`, and otherwise `in`. IsEqual and a multiplexer would take three constraints.
template Replace() {
    signal input in;
    signal input match;
    signal input replacement;
    signal output out <-- in == match ? replacement : in;

    signal ratio <-- in == match ? 0 : (in - replacement) / (in - match);
    (in - match) * (out - in) === 0; // rule: a card that is not swapped stays
    (in - match) * ratio === out - replacement; // rule: a card that is swapped moves
}

// The first `count` cards of the Fisher-Yates shuffle of `size` cards that `value` gives. Step i swaps place i with
// place i + draws[i].
//
// The draws are the low digits of `value` in the mixed radix size, size - 1, ..., and `quotient` is the rest. Each is
// bounded, so that their sum stays below r and `value` has no second reading. Values in the last, incomplete run of
// draws below r have none at all (one in 2^130 for 23 of 52 cards), which leaves every order exactly as likely.
template Shuffle(size, count) {
    signal input value;
    signal input draws[count];
    signal input quotient;
    signal output cards[count];

    var orders = 1;
    var number = 0;
    for (var i = 0; i < count; i++) {
        Below(size - i)(draws[i]); // rule: each draw is from the cards that are left
        number += orders * draws[i];
        orders *= size - i;
    }
    Below((-1) \ orders)(quotient); // rule: the quotient does not wrap around r
    value === number + orders * quotient; // rule: the draws are the digits of the value

    // To find the card that ends in place i, follow it back through the swaps. It always lies beyond place k, so step k
    // moved it only if it is where that step drew from, and then it came from place k. That needs no deck in memory.
    signal places[count * (count - 1) / 2];
    var n = 0;
    for (var i = 0; i < count; i++) {
        var place = i + draws[i];
        for (var k = i - 1; k >= 0; k--) {
            places[n] <== Replace()(place, k + draws[k], k);
            place = places[n];
            n++;
        }
        cards[i] <== place;
    }
}
