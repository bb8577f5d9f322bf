pragma circom 2.2.0;

// I know two cards and a salt such that
//   - each card is one of the 52, numbered 4 * rank + suit from 0,
//   - the cards differ,
//   - commitment = Poseidon(context, 52 * cards[0] + cards[1], salt), and
//   - shown[i] is cards[i] if I choose to show it, and 52 if I do not.
//
// Public signals: commitment, shown[0], shown[1], context.

include "circomlib/circuits/bitify.circom";
include "lib/commitment.circom";
include "lib/nonZero.circom";

template PokerHoleCards() {
    signal input context;
    signal input cards[2];
    signal input salt;
    signal input show[2];
    signal output commitment;
    signal output shown[2];

    var DECK = 52;
    for (var i = 0; i < 2; i++) {
        // From 0 to 63, and from -12 to 51. Without both, one commitment would open as two different hands.
        _ <== Num2Bits(6)(cards[i]); // rule: each card is one of the 52
        _ <== Num2Bits(6)(DECK - 1 - cards[i]); // rule: each card is one of the 52

        show[i] * (show[i] - 1) === 0; // rule: each card is shown or hidden
        shown[i] <== DECK + show[i] * (cards[i] - DECK);
    }
    NonZero()(cards[0] - cards[1]); // rule: the cards differ

    commitment <== Commitment()(context, DECK * cards[0] + cards[1], salt);
}

component main {public [context]} = PokerHoleCards();
