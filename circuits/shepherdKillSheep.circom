pragma circom 2.2.0;

// I know a wolf and a salt such that
//   - commitment = Poseidon(context, wolf, salt),
//   - `killed` is a living sheep on the board, and
//   - wasWolf is 1 if `killed` is the wolf, and 0 if it is not.
//
// The wolf proves this to answer a shot. The contract supplies the shepherd's target as `killed`.
//
// Public signals: killed, wasWolf, context, commitment, board[0], board[1]. lib/wolfBoard.circom has the board's packing.

include "lib/commitment.circom";
include "lib/nonZero.circom";
include "lib/wolfBoard.circom";

template ShepherdKillSheep() {
    signal input context;
    signal input commitment;
    signal input board[2];
    signal input wolf;
    signal input salt;
    signal input target;
    signal output killed;
    signal output wasWolf;

    signal opened <== Commitment()(context, wolf, salt);
    opened === commitment; // rule: the commitment opens

    signal targetCell <-- findSheep(board, target);
    signal inTargetCell <== ReadCell()(board, targetCell);
    inTargetCell === target; // rule: the target is alive
    NonZero()(target); // rule: the target is alive

    signal inverse <-- target != wolf ? 1 / (target - wolf) : 0;
    wasWolf <-- target == wolf;
    (target - wolf) * inverse === 1 - wasWolf; // rule: a shot at the wolf is admitted
    (target - wolf) * wasWolf === 0; // rule: a shot at a sheep is no hit

    killed <== target;
}

component main {public [context, commitment, board]} = ShepherdKillSheep();
