// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {HandEvaluator} from "./HandEvaluator.sol";
import {IPokerTable} from "./IPokerTable.sol";
import {Seating} from "./Seating.sol";
import {Seats} from "./Seats.sol";
import {Player, playerAt, Table} from "./Table.sol";

/// @notice Ends a hand: every chip that was committed to it goes back into a stack.
library Pots {
    using Seats for uint16;

    /// @notice One player's part in the hand.
    struct Share {
        uint8 seat;
        bool live;
        /// @dev What they committed that no pot has taken yet.
        uint256 bet;
        uint256 strength;
        uint256 payout;
    }

    /// @dev For a hand in which all but one have folded.
    function awardUncontested(Table storage table, uint256 tableId) internal {
        _award(table, tableId, _shares(table));
    }

    /// @param holeCards Those of each live seat, from the lowest seat up.
    function awardShowdown(Table storage table, uint256 tableId, uint8[2][] calldata holeCards) internal {
        uint16 live = table.hand.live;
        require(holeCards.length == live.count(), IPokerTable.WrongCardCount(holeCards.length));
        uint256 board = HandEvaluator.setOfBoard(table.hand.board);
        Share[] memory shares = _shares(table);
        for (uint256 i; i < shares.length; ++i) {
            Share memory share = shares[i];
            if (!share.live) continue;
            uint8[2] calldata cards = holeCards[(live & (Seats.only(share.seat) - 1)).count()];
            share.strength = HandEvaluator.strength(
                board | HandEvaluator.setOf(cards[0]) | HandEvaluator.setOf(cards[1])
            );
            emit IPokerTable.HandShown(tableId, share.seat, cards, share.strength);
        }
        _award(table, tableId, shares);
    }

    /// @return players Everyone who was dealt in.
    function refund(Table storage table) internal returns (address[] memory players) {
        Share[] memory shares = _shares(table);
        players = new address[](shares.length);
        for (uint256 i; i < shares.length; ++i) {
            players[i] = table.seats[shares[i].seat].player;
            _pay(table.players[players[i]], shares[i].bet);
        }
    }

    function _award(Table storage table, uint256 tableId, Share[] memory shares) private {
        _returnUncalled(tableId, shares);
        while (_awardNextPot(tableId, shares)) continue;
        for (uint256 i; i < shares.length; ++i) {
            Share memory share = shares[i];
            if (_pay(playerAt(table, share.seat), share.payout) != 0) continue;
            // A player who folded can have no chips only by having withdrawn them all.
            if (share.live) Seating.sitOut(table, tableId, share.seat);
            else Seating.vacate(table, tableId, share.seat);
        }
    }

    /// @dev Nobody can win chips that no other player matched, or that no live player did.
    function _returnUncalled(uint256 tableId, Share[] memory shares) private {
        (uint256 highest, uint256 called, uint256 highestLive) = (0, 0, 0);
        for (uint256 i; i < shares.length; ++i) {
            uint256 bet = shares[i].bet;
            if (bet > highest) (highest, called) = (bet, highest);
            else if (bet > called) called = bet;
            if (shares[i].live && bet > highestLive) highestLive = bet;
        }
        if (highestLive < called) called = highestLive;
        if (highest == called) return;
        for (uint256 i; i < shares.length; ++i) {
            Share memory share = shares[i];
            if (share.bet <= called) continue;
            (share.payout, share.bet) = (share.bet - called, called);
            emit IPokerTable.BetReturned(tableId, share.seat, share.payout);
        }
    }

    /// @dev A pot takes from each player up to the smallest live bet that is left, and the best of those bets wins it.
    /// @return awarded False once no bet is left.
    function _awardNextPot(uint256 tableId, Share[] memory shares) private returns (bool awarded) {
        (uint256 depth, uint16 winners) = _nextContest(shares);
        if (winners == 0) return false;
        // Every sum here is part of the table's chips, and nothing is taken from a bet that is smaller.
        unchecked {
            uint256 pot;
            for (uint256 i; i < shares.length; ++i) {
                Share memory share = shares[i];
                uint256 taken = share.bet < depth ? share.bet : depth;
                share.bet -= taken;
                pot += taken;
            }
            emit IPokerTable.PotAwarded(tableId, pot, winners);
            // Rounding each share up gives the odd chips, one each, to the first winners to the left of the button.
            uint256 unpaid = winners.count();
            for (uint256 i; unpaid != 0; ++i) {
                if (!winners.has(shares[i].seat)) continue;
                uint256 part = (pot + unpaid - 1) / unpaid;
                shares[i].payout += part;
                pot -= part;
                --unpaid;
            }
        }
        return true;
    }

    function _nextContest(Share[] memory shares) private pure returns (uint256 depth, uint16 winners) {
        uint256 best;
        for (uint256 i; i < shares.length; ++i) {
            Share memory share = shares[i];
            if (!share.live || share.bet == 0) continue;
            if (depth == 0 || share.bet < depth) depth = share.bet;
            if (share.strength > best) (best, winners) = (share.strength, 0);
            if (share.strength == best) winners |= Seats.only(share.seat);
        }
    }

    function _pay(Player storage player, uint256 amount) private returns (uint96 stack) {
        // A payout is part of the table's chips, which fit in 96 bits.
        stack = player.stack + uint96(amount);
        (player.stack, player.committed) = (stack, 0);
    }

    /// @dev Everyone who was dealt in, starting to the left of the button.
    function _shares(Table storage table) private view returns (Share[] memory shares) {
        (uint16 dealt, uint16 live, uint8 seat) = (table.hand.dealt, table.hand.live, table.hand.button);
        shares = new Share[](dealt.count());
        for (uint256 i; i < shares.length; ++i) {
            seat = dealt.next(seat);
            Share memory share = shares[i];
            (share.seat, share.live, share.bet) = (seat, live.has(seat), playerAt(table, seat).committed);
        }
    }
}
