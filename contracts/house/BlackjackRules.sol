// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

/// @notice Blackjack from an endless shoe, as a function of a hand's moves and of the answer to each. A card is drawn
/// only when it is shown, so the dealer has no hole card to peek at and draws its second card after the player is done.
library BlackjackRules {
    enum Move {
        Deal,
        Hit,
        Stand,
        Double,
        Split
    }

    /// @dev One slot. Card values run from 1 for an ace to 10.
    struct Hand {
        Move lastMove;
        /// @dev How many moves have followed the deal.
        uint8 moves;
        uint8 upcard;
        /// @dev Of the cards in play, which after a split are first one hand's and then the other's. Aces count 1.
        uint8 hardTotal;
        bool hasAce;
        /// @dev The value of each card of a pair that may be split, or zero.
        uint8 pair;
        bool split;
        /// @dev Zero until the first hand of a split has stood.
        uint8 firstTotal;
        bool natural;
        bool insured;
        /// @dev For whoever stores the hand. The rules do not read it.
        uint48 id;
    }

    /// @dev An answer's digits in base 52 are its cards: four times the rank, from the deuce to the ace, plus the suit.
    struct Shoe {
        uint256 digits;
    }

    /// @dev The most that a hand returns for each unit of its first bet: a doubled or split hand that wins.
    uint256 internal constant MULTIPLE = 4;

    uint256 private constant ACE_RANK = 12;
    uint8 private constant ACE = 1;

    /// @dev Brings `hand` up to date with the answer to its last move.
    /// @return over Whether the player has no move left.
    /// @return payout All that a finished hand returns, stakes included.
    function advance(Hand memory hand, uint256 entropy, uint256 bet) internal pure returns (bool over, uint256 payout) {
        Shoe memory shoe = Shoe(entropy);
        over = hand.lastMove == Move.Deal ? _deal(hand, shoe) : _play(hand, shoe);
        if (over) payout = _showdown(hand, shoe, bet);
    }

    /// @dev For a hand that is up to date and not over.
    function allows(Hand memory hand, Move move) internal pure returns (bool) {
        if (move == Move.Stand) return true;
        if (move == Move.Hit) return !hand.natural;
        if (hand.moves > 0) return false;
        if (move == Move.Split) return hand.pair != 0;
        return move == Move.Double && _total(hand) >= 9 && _total(hand) <= 11;
    }

    function allowsInsurance(Hand memory hand) internal pure returns (bool) {
        return hand.moves == 0 && hand.upcard == ACE && !hand.insured;
    }

    /// @dev What a hand is paid when the answer to its last move is missed: the best end that it could still have had.
    /// Before the deal that is a doubled win, less the second stake that was never put up. Insurance never beats a win.
    function bestPayout(Hand memory hand, uint256 bet) internal pure returns (uint256) {
        if (hand.lastMove == Move.Deal) return 3 * bet;
        if (hand.natural) return (5 * bet) / 2;
        return 2 * _staked(hand, bet);
    }

    function _deal(Hand memory hand, Shoe memory shoe) private pure returns (bool over) {
        uint256 first = _drawRank(shoe);
        uint256 second = _drawRank(shoe);
        _add(hand, _value(first));
        _add(hand, _value(second));
        hand.upcard = _value(_drawRank(shoe));
        if (first == second && first != ACE_RANK) hand.pair = _value(first);
        hand.natural = _total(hand) == 21;
        // Against an ace, even a natural has a choice: insurance.
        return hand.natural && hand.upcard != ACE;
    }

    function _play(Hand memory hand, Shoe memory shoe) private pure returns (bool over) {
        Move move = hand.lastMove;
        if (move == Move.Split) {
            hand.split = true;
            _takeUpHalf(hand);
        }
        if (move != Move.Stand) _add(hand, _value(_drawRank(shoe)));

        uint8 total = _total(hand);
        if (total > 21) return true;
        if (total < 21 && move != Move.Stand && move != Move.Double) return false;
        if (!hand.split || hand.firstTotal != 0) return true;

        hand.firstTotal = total;
        _takeUpHalf(hand);
        _add(hand, _value(_drawRank(shoe)));
        return _total(hand) == 21;
    }

    function _showdown(Hand memory hand, Shoe memory shoe, uint256 bet) private pure returns (uint256) {
        Hand memory dealer;
        _add(dealer, hand.upcard);
        _add(dealer, _value(_drawRank(shoe)));
        uint256 staked = _staked(hand, bet);
        if (_total(dealer) == 21) {
            // It takes only the first bet, as if the dealer had peeked before the player doubled, split or bust.
            return (hand.natural ? bet : staked - bet) + (hand.insured ? 3 * (bet / 2) : 0);
        }
        if (hand.natural) return (5 * bet) / 2;

        uint8 total = _total(hand);
        if (total > 21) return 0;
        while (_total(dealer) < 17) _add(dealer, _value(_drawRank(shoe)));
        uint8 toBeat = _total(dealer);
        if (toBeat > 21 || total > toBeat || hand.firstTotal > toBeat) return 2 * staked;
        if (total < toBeat) return 0;
        return hand.split ? bet : staked;
    }

    /// @dev Without insurance.
    function _staked(Hand memory hand, uint256 bet) private pure returns (uint256) {
        return hand.split || hand.lastMove == Move.Split || hand.lastMove == Move.Double ? 2 * bet : bet;
    }

    function _takeUpHalf(Hand memory hand) private pure {
        hand.hardTotal = hand.pair;
        hand.hasAce = false;
    }

    function _add(Hand memory hand, uint8 value) private pure {
        hand.hardTotal += value;
        if (value == ACE) hand.hasAce = true;
    }

    function _total(Hand memory hand) private pure returns (uint8) {
        return hand.hasAce && hand.hardTotal <= 11 ? hand.hardTotal + 10 : hand.hardTotal;
    }

    /// @dev One answer gives at most 15 cards, which use 86 of its 256 bits.
    function _drawRank(Shoe memory shoe) private pure returns (uint256 rank) {
        rank = (shoe.digits % 52) / 4;
        shoe.digits /= 52;
    }

    function _value(uint256 rank) private pure returns (uint8) {
        if (rank == ACE_RANK) return ACE;
        return rank < 8 ? uint8(rank + 2) : 10;
    }
}
