pragma circom 2.2.0;

include "lib/commitment.circom";
include "lib/keeperValue.circom";
include "lib/poseidon3.circom";
include "lib/shuffle.circom";

// Twelve commitments hold the cards of the one shuffle that the dealer's secret gives `seed`: two cards for each of
// nine seats, whether or not anyone sits there, then the flop, the turn and the river. The commitment in slot s is
// made under `context` + s, to its cards as a number in base 52.
//
// A public signal costs 6,650 gas, so three stand for the twelve commitments. `digest` binds the list in the proof.
// The contract draws `challenge` by keccak from `digest` and the list that it was sent, so both lists are fixed
// before it is known. Each side then takes its list as a polynomial at `challenge`, and must get the same `checksum`.
// Different lists agree at no more than 11 of the r points.
//
// Public signals: digest, checksum, secretCommitment, seed, context, challenge.
template PokerDeal() {
    var DECK_SIZE = 52;
    var SLOTS = 12;
    var CARDS = 23;
    var SLOT_SIZES[SLOTS] = [2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 1, 1];

    signal input secretCommitment;
    signal input seed;
    signal input context;
    signal input challenge;
    signal input secret;
    signal input draws[CARDS];
    signal input quotient;
    signal input salts[SLOTS];
    signal output digest;
    signal output checksum;

    signal value <== KeeperValue()(secretCommitment, seed, secret);
    signal cards[CARDS] <== Shuffle(DECK_SIZE, CARDS)(value, draws, quotient);

    signal commitments[SLOTS];
    var dealt = 0;
    for (var slot = 0; slot < SLOTS; slot++) {
        var packed = 0;
        for (var i = 0; i < SLOT_SIZES[slot]; i++) {
            packed = packed * DECK_SIZE + cards[dealt];
            dealt++;
        }
        commitments[slot] <== Commitment()(context + slot, packed, salts[slot]);
    }

    // 65 partial rounds, as circomlib has for Poseidon(12).
    digest <== PoseidonRounds(13, 65, POSEIDON_C(13), POSEIDON_S(13), POSEIDON_M(13), POSEIDON_P(13))(commitments);
    signal sums[SLOTS];
    sums[0] <== commitments[0];
    for (var slot = 1; slot < SLOTS; slot++) sums[slot] <== sums[slot - 1] * challenge + commitments[slot];
    checksum <== sums[SLOTS - 1];
}

component main {public [secretCommitment, seed, context, challenge]} = PokerDeal();
