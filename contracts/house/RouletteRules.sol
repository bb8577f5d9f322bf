// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

/// @notice A single-zero wheel. Every bet returns 36 times its stake, divided by how many numbers it covers.
library RouletteRules {
    /// @notice What `choice` means, from 0: black, red; left, middle, right; first, second, third; low, high; even,
    /// odd; the number itself.
    enum Kind {
        Color,
        Column,
        Dozen,
        Eighteen,
        Modulus,
        Number
    }

    uint256 internal constant POCKETS = 37;

    // Bit n stands for the number n.
    uint256 private constant ONE_TO_36 = 0x1ffffffffe;
    uint256 private constant RED = 0x154aad52aa;
    uint256 private constant LEFT_COLUMN = 0x492492492;
    uint256 private constant FIRST_DOZEN = 0x1ffe;
    uint256 private constant LOW = 0x7fffe;
    uint256 private constant EVEN = 0x1555555554;

    error NoSuchBet(Kind kind, uint256 choice);

    function requireValid(Kind kind, uint256 choice) internal pure {
        require(choice < (kind == Kind.Number ? POCKETS : multiple(kind)), NoSuchBet(kind, choice));
    }

    /// @dev What a win returns for each unit staked, the stake included.
    function multiple(Kind kind) internal pure returns (uint256) {
        if (kind == Kind.Number) return 36;
        return kind == Kind.Column || kind == Kind.Dozen ? 3 : 2;
    }

    /// @dev A bit for each number on which a valid bet wins.
    function covered(Kind kind, uint256 choice) internal pure returns (uint256) {
        if (kind == Kind.Color) return choice == 1 ? RED : ONE_TO_36 ^ RED;
        if (kind == Kind.Column) return LEFT_COLUMN << choice;
        if (kind == Kind.Dozen) return FIRST_DOZEN << (12 * choice);
        if (kind == Kind.Eighteen) return LOW << (18 * choice);
        if (kind == Kind.Modulus) return EVEN >> choice;
        return 1 << choice;
    }
}
