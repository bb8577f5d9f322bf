pragma circom 2.2.0;

include "circomlib/circuits/bitify.circom";

// The board of Hunting the Wolf, as two public signals.
//
// Every field lies in the top-left corner of one 8x8 grid, so one key serves every size and no row runs into the next.
// Cell 8 * row + column takes 7 bits: cells 0 to 31 fill board[0] from its low end, and cells 32 to 63 board[1].
// A cell holds a living sheep's number, or 0 for a corpse, bare ground or the outside of the field.
// The contract guarantees that no number is in two cells.

// The cell that holds a sheep, or 0 if none does. Only a hint: constraints must check what the cell holds.
function findSheep(board, sheep) {
    var found = 0;
    for (var half = 0; half < 2; half++) {
        var rest = board[half];
        for (var i = 0; i < 32; i++) {
            if ((rest & 127) == sheep) found = 32 * half + i;
            rest >>= 7;
        }
    }
    return found;
}

template UnpackBoard() {
    signal input board[2];
    signal output cells[8][8];

    signal bits[2][224];
    for (var half = 0; half < 2; half++) {
        bits[half] <== Num2Bits(224)(board[half]); // rule: the board is 64 cells of 7 bits
    }
    for (var row = 0; row < 8; row++) {
        for (var column = 0; column < 8; column++) {
            var first = 56 * (row & 3) + 7 * column;
            var sheep = 0;
            for (var i = 6; i >= 0; i--) sheep = sheep + sheep + bits[row >> 2][first + i];
            cells[row][column] <== sheep;
        }
    }
}

// Eight bits of which exactly one is set: the one at `index`, which must therefore be from 0 to 7.
template PickLine() {
    signal input index;
    signal output picked[8];

    var count = 0;
    for (var i = 0; i < 8; i++) {
        picked[i] <-- index == i;
        picked[i] * (index - i) === 0;
        count += picked[i];
    }
    count === 1; // rule: a position is on the grid
}

// The sum of the cells where the marked rows and the marked columns cross.
template SumOfCells() {
    signal input cells[8][8];
    signal input rows[8];
    signal input columns[8];
    signal output sum;

    signal inColumns[8][8];
    signal inRows[8];
    var total = 0;
    for (var row = 0; row < 8; row++) {
        var rowSum = 0;
        for (var column = 0; column < 8; column++) {
            inColumns[row][column] <== cells[row][column] * columns[column];
            rowSum += inColumns[row][column];
        }
        inRows[row] <== rowSum * rows[row];
        total += inRows[row];
    }
    sum <== total;
}

// One cell of a board that is not unpacked, at half the cost of unpacking it.
//
// As in a Merkle path, the cell is joined to the one beside it, that pair to the next pair, and so on up to a half of
// the board. Each piece is held to its width, so the pieces are the board's own.
template ReadCell() {
    signal input board[2];
    signal input cell;
    signal output sheep;

    signal isHigh[6] <== Num2Bits(6)(cell); // rule: a position is on the grid
    signal half <== board[0] + isHigh[5] * (board[1] - board[0]);

    signal piece[6];
    signal beside[5];
    piece[0] <-- (half >> (7 * (cell % 32))) & 127;
    _ <== Num2Bits(7)(piece[0]); // rule: the board is 64 cells of 7 bits
    for (var level = 0; level < 5; level++) {
        var width = 7 << level;
        beside[level] <-- (half >> (width * (((cell % 32) >> level) ^ 1))) & ((1 << width) - 1);
        _ <== Num2Bits(width)(beside[level]); // rule: the board is 64 cells of 7 bits

        var ifLow = piece[level] + beside[level] * (1 << width);
        var ifHigh = beside[level] + piece[level] * (1 << width);
        piece[level + 1] <== ifLow + (ifHigh - ifLow) * isHigh[level];
    }
    piece[5] === half; // rule: the board is 64 cells of 7 bits
    sheep <== piece[0];
}
