// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

uint8 constant MAX_SEATS = 9;

/// @notice Sets of seats, as masks in which seat 0 is the lowest bit. Play moves to higher seats, and wraps around.
library Seats {
    function only(uint256 seat) internal pure returns (uint16) {
        return uint16(1 << seat);
    }

    function has(uint16 seats, uint256 seat) internal pure returns (bool) {
        return (seats >> seat) & 1 != 0;
    }

    function several(uint16 seats) internal pure returns (bool) {
        // For 0 the subtraction wraps, and the result is still 0.
        unchecked {
            return seats & (seats - 1) != 0;
        }
    }

    function count(uint16 seats) internal pure returns (uint8 total) {
        // `seats` is not 0, and has at most 16 bits.
        unchecked {
            for (; seats != 0; seats &= seats - 1) ++total;
        }
    }

    /// @dev The first of `seats`, which must not be empty, to the left of `seat`.
    function next(uint16 seats, uint8 seat) internal pure returns (uint8) {
        // Seats are below 9.
        unchecked {
            do seat = (seat + 1) % MAX_SEATS;
            while ((seats >> seat) & 1 == 0);
        }
        return seat;
    }

    /// @dev The first of `seats`, which must not be empty, to the right of `seat`.
    function previous(uint16 seats, uint8 seat) internal pure returns (uint8) {
        // Seats are below 9.
        unchecked {
            do seat = (seat + MAX_SEATS - 1) % MAX_SEATS;
            while ((seats >> seat) & 1 == 0);
        }
        return seat;
    }
}
