pragma circom 2.2.0;

include "lib/commitment.circom";
include "lib/keeperValue.circom";
include "lib/poseidon3.circom";
include "lib/shuffle.circom";

// Twelve commitments hold the cards of the one shuffle that the dealer's secret gives `seed`: two cards for each of
// nine seats, whether or not anyone sits there, then the flop, the turn and the river. The commitment in slot s is
// made under `context` + s, to its cards as a number in base 52.
//
// The statement is fifteen numbers: secretCommitment, seed, context and the commitments. A public signal costs 6,650
// gas, so three stand for them. `digest` binds the list in the proof. The contract makes its own list, and draws
// `challenge` by keccak from that list and `digest`, so both lists are fixed before it is known. Each side then takes
// its list as a polynomial at `challenge`, and must get the same `checksum`. Different lists agree at no more than 14
// of the r points.
//
// Public signals: digest, checksum, challenge.
template PokerDeal() {
    var DECK_SIZE = 52;
    var SLOTS = 12;
    var LENGTH = 3 + SLOTS;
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

    signal statement[LENGTH];
    statement[0] <== secretCommitment;
    statement[1] <== seed;
    statement[2] <== context;
    var dealt = 0;
    for (var slot = 0; slot < SLOTS; slot++) {
        var packed = 0;
        for (var i = 0; i < SLOT_SIZES[slot]; i++) {
            packed = packed * DECK_SIZE + cards[dealt];
            dealt++;
        }
        statement[3 + slot] <== Commitment()(context + slot, packed, salts[slot]);
    }

    // The same hash as circomlib's Poseidon(15), which has 64 partial rounds.
    digest <== PoseidonRounds(16, 64, POSEIDON_C(16), POSEIDON_S(16), POSEIDON_M(16), POSEIDON_P(16))(statement);
    signal sums[LENGTH];
    sums[0] <== statement[0];
    for (var i = 1; i < LENGTH; i++) sums[i] <== sums[i - 1] * challenge + statement[i];
    checksum <== sums[LENGTH - 1];
}

component main {public [challenge]} = PokerDeal();
