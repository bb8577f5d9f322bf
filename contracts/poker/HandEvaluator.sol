// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

/// @notice Ranks seven cards with bit masks alone. A card is 4 * rank + suit, from the deuces (0 to 3) to the aces.
/// A set of cards is four 16-bit lanes, one a suit, each with a bit for every rank.
library HandEvaluator {
    enum Category {
        HighCard,
        Pair,
        TwoPair,
        ThreeOfAKind,
        Straight,
        Flush,
        FullHouse,
        FourOfAKind,
        StraightFlush
    }

    uint256 private constant RANKS = 13;
    uint256 private constant LANE = 0xffff;

    /// @dev The set that holds only `card`, which must be below 52.
    function setOf(uint256 card) internal pure returns (uint256) {
        return 1 << (((card & 3) << 4) | (card >> 2));
    }

    /// @dev The set of the five cards that are packed, at 6 bits each, in the low bits of `board`.
    function setOfBoard(uint256 board) internal pure returns (uint256) {
        uint256 flop = setOf((board >> 24) & 63) | setOf((board >> 18) & 63) | setOf((board >> 12) & 63);
        return flop | setOf((board >> 6) & 63) | setOf(board & 63);
    }

    /// @dev A better hand has a higher strength, and hands that tie have the same. It is the category, then the ranks
    /// that make it, then the kickers: masks with equally many bits compare as their sorted ranks do.
    /// @param cards A set of exactly seven cards.
    function strength(uint256 cards) internal pure returns (uint256) {
        // Seven cards that hold a flush cannot also hold a full house or four of a kind.
        uint256 flush = _flushStrength(cards);
        if (flush != 0) return flush;

        (uint256 ranks, uint256 pairs, uint256 trips, uint256 quads) = _ranksByCount(cards);
        if (quads != 0) return _score(Category.FourOfAKind, quads, _highest(ranks ^ quads));
        if (trips != 0 && _dropLowest(pairs) != 0) {
            trips = _highest(trips);
            return _score(Category.FullHouse, trips, _highest(pairs ^ trips));
        }
        uint256 straights = _straights(ranks);
        if (straights != 0) return _score(Category.Straight, _highest(straights), 0);

        uint256 lesserPairs = _dropLowest(pairs);
        if (lesserPairs != 0) {
            if (_dropLowest(lesserPairs) != 0) pairs = lesserPairs;
            return _score(Category.TwoPair, pairs, _highest(ranks ^ pairs));
        }
        Category category = trips != 0 ? Category.ThreeOfAKind : pairs != 0 ? Category.Pair : Category.HighCard;
        return _score(category, pairs, _dropLowest(_dropLowest(ranks ^ pairs)));
    }

    /// @dev The ranks that are held at least once, twice, three times and four times.
    function _ranksByCount(uint256 cards) private pure returns (uint256, uint256, uint256, uint256) {
        uint256 either = cards | (cards >> 32);
        uint256 both = cards & (cards >> 32);
        return (
            (either | (either >> 16)) & LANE,
            (both | (both >> 16) | (either & (either >> 16))) & LANE,
            ((both & (either >> 16)) | (either & (both >> 16))) & LANE,
            both & (both >> 16)
        );
    }

    /// @dev 0 unless some suit has five cards.
    function _flushStrength(uint256 cards) private pure returns (uint256) {
        // Counts the bits of all four lanes at once. No lane's sum can borrow from or carry into another.
        unchecked {
            uint256 counts = cards - ((cards >> 1) & 0x5555555555555555);
            counts = (counts & 0x3333333333333333) + ((counts >> 2) & 0x3333333333333333);
            counts = (counts + (counts >> 4)) & 0x0f0f0f0f0f0f0f0f;
            counts = (counts + (counts >> 8)) & 0x000f000f000f000f;
            // Adding 3 sets bit 3 of a count of five or more.
            if ((counts + 0x0003000300030003) & 0x0008000800080008 == 0) return 0;

            while (counts & LANE < 5) (counts, cards) = (counts >> 16, cards >> 16);
            uint256 suited = cards & LANE;
            uint256 straights = _straights(suited);
            if (straights != 0) return _score(Category.StraightFlush, _highest(straights), 0);
            for (uint256 count = counts & LANE; count > 5; --count) suited = _dropLowest(suited);
            return _score(Category.Flush, suited, 0);
        }
    }

    /// @dev One bit for each run of five ranks, in which the ace also counts as the lowest.
    function _straights(uint256 ranks) private pure returns (uint256) {
        uint256 line = (ranks << 1) | (ranks >> (RANKS - 1));
        return line & (line >> 1) & (line >> 2) & (line >> 3) & (line >> 4);
    }

    function _highest(uint256 ranks) private pure returns (uint256 top) {
        for (; ranks != 0; ranks = _dropLowest(ranks)) top = ranks;
    }

    function _dropLowest(uint256 ranks) private pure returns (uint256) {
        // For 0 the subtraction wraps, and the result is still 0.
        unchecked {
            return ranks & (ranks - 1);
        }
    }

    function _score(Category category, uint256 made, uint256 kickers) private pure returns (uint256) {
        return (((uint256(category) << RANKS) | made) << RANKS) | kickers;
    }
}
