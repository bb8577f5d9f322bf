// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

/// @notice The board as the circuits read it. The field lies in the top-left corner of an 8x8 grid whose cell is
/// 8 * row + column. Each cell takes 7 bits, 32 cells to a word, and holds a living sheep's number or 0.
/// @dev The circuits rely on each living sheep being on the board exactly once, and on every other cell being 0.
library WolfBoard {
    uint256 internal constant SIDE = 8;
    uint256 private constant CELL_BITS = 7;
    uint256 private constant CELL_MASK = 0x7f;
    uint256 private constant WORD_CELLS = 32;

    /// @notice Scatters the living over the cells without corpses, each arrangement as likely as any other.
    /// @dev A partial Fisher-Yates shuffle: each sheep, lowest first, draws one of the cells that are still free. A
    /// 256-bit hash modulo at most 64 is biased by less than 2^-250.
    /// @param living Bit `n - 1` is set for each living sheep `n`. There must be no more of them than free cells.
    /// @param corpses Bit `cell` is set for each corpse.
    function shuffle(
        uint256 rows,
        uint256 columns,
        uint256 living,
        uint256 corpses,
        bytes32 seed
    ) internal pure returns (uint256[2] memory board) {
        // Every number here is a cell, a sheep or a count of them, so at most 65.
        unchecked {
            (bytes memory free, uint256 freeCount) = _freeCells(rows, columns, corpses);
            for (uint256 sheep = 1; living != 0; (++sheep, living >>= 1)) {
                if (living & 1 == 0) continue;
                uint256 drawn = uint256(keccak256(abi.encode(seed, sheep))) % freeCount;
                uint256 cell = uint8(free[drawn]);
                free[drawn] = free[--freeCount];
                board[cell / WORD_CELLS] |= sheep << (CELL_BITS * (cell % WORD_CELLS));
            }
        }
    }

    /// @notice Takes a sheep off the board, and returns the cell where it stood.
    /// @dev The sheep must be on the board.
    function remove(uint256[2] storage board, uint256 sheep) internal returns (uint256 cell) {
        // A cell is below 64: past that, reading the board reverts.
        unchecked {
            for (uint256 index = 0; ; ++index) {
                uint256 word = board[index];
                for (uint256 shift = 0; word >> shift != 0; shift += CELL_BITS) {
                    if ((word >> shift) & CELL_MASK != sheep) continue;
                    board[index] = word & ~(CELL_MASK << shift);
                    return index * WORD_CELLS + shift / CELL_BITS;
                }
            }
        }
    }

    function _freeCells(
        uint256 rows,
        uint256 columns,
        uint256 corpses
    ) private pure returns (bytes memory cells, uint256 count) {
        cells = new bytes(SIDE * SIDE);
        // A cell and a count of cells are at most 64.
        unchecked {
            for (uint256 row = 0; row < rows; ++row) {
                for (uint256 cell = row * SIDE; cell < row * SIDE + columns; ++cell) {
                    if ((corpses >> cell) & 1 == 1) continue;
                    cells[count] = bytes1(uint8(cell));
                    ++count;
                }
            }
        }
    }
}
