pragma circom 2.2.0;

// I know a move and a salt such that
//   - the move is 1 (rock), 2 (paper) or 3 (scissors), and
//   - commitment = Poseidon(context, move, salt).
//
// Public signals: commitment, context.

include "lib/commitment.circom";

template RpsCommit() {
    signal input context;
    signal input move;
    signal input salt;
    signal output commitment;

    signal zeroIfRockOrPaper <== (move - 1) * (move - 2);
    zeroIfRockOrPaper * (move - 3) === 0; // rule: the move is rock, paper or scissors

    commitment <== Commitment()(context, move, salt);
}

component main {public [context]} = RpsCommit();
