pragma circom 2.2.0;

// I know a wolf and a salt such that
//   - commitment = Poseidon(context, wolf, salt),
//   - the wolf is a living sheep on the board, and
//   - either `killed` is a living sheep in one of the eight cells around the wolf,
//     or `killed` is 0 and no living sheep is in any of them.
//
// Public signals: killed, context, commitment, board[0], board[1]. lib/wolfBoard.circom has the board's packing.

include "circomlib/circuits/comparators.circom";
include "lib/commitment.circom";
include "lib/nonZero.circom";
include "lib/wolfBoard.circom";

// The picked row or column with those on each side of it. Nothing lies beyond the first or the last.
template WithAdjacent() {
    signal input picked[8];
    signal output lines[8];

    for (var i = 0; i < 8; i++) {
        var marked = picked[i];
        if (i > 0) marked += picked[i - 1];
        if (i < 7) marked += picked[i + 1];
        lines[i] <== marked;
    }
}

template WolfKillSheep() {
    signal input context;
    signal input commitment;
    signal input board[2];
    signal input wolf;
    signal input salt;
    signal input victim;
    signal output killed;

    signal opened <== Commitment()(context, wolf, salt);
    opened === commitment; // rule: the commitment opens

    signal cells[8][8] <== UnpackBoard()(board);

    var wolfCell = findSheep(board, wolf);
    signal wolfRow <-- wolfCell \ 8;
    signal wolfColumn <-- wolfCell % 8;
    signal wolfRows[8] <== PickLine()(wolfRow);
    signal wolfColumns[8] <== PickLine()(wolfColumn);
    signal inWolfCell <== SumOfCells()(cells, wolfRows, wolfColumns);
    inWolfCell === wolf; // rule: the wolf is alive
    NonZero()(wolf); // rule: the wolf is alive

    signal passes <== IsZero()(victim);

    // Cells are small and never negative, so they add up to the wolf's number only if all the others are 0.
    signal around <== SumOfCells()(cells, WithAdjacent()(wolfRows), WithAdjacent()(wolfColumns));
    passes * (around - wolf) === 0; // rule: the wolf passes only with no living neighbour

    var victimCell = findSheep(board, victim);
    signal victimRow <-- victimCell \ 8;
    signal victimColumn <-- victimCell % 8;
    signal inVictimCell <== SumOfCells()(cells, PickLine()(victimRow), PickLine()(victimColumn));
    (1 - passes) * (inVictimCell - victim) === 0; // rule: the victim is alive

    // The squared distance is 1 for a cell alongside and 2 for a diagonal one. For the wolf's own it is 0.
    signal rowsApartSquared <== (victimRow - wolfRow) * (victimRow - wolfRow);
    signal distanceSquared <== rowsApartSquared + (victimColumn - wolfColumn) * (victimColumn - wolfColumn);
    signal zeroIfAdjacent <== (distanceSquared - 1) * (distanceSquared - 2);
    (1 - passes) * zeroIfAdjacent === 0; // rule: the victim is next to the wolf

    killed <== victim;
}

component main {public [context, commitment, board]} = WolfKillSheep();
