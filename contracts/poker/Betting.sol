// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {IPokerTable} from "./IPokerTable.sol";
import {MAX_SEATS, Seats} from "./Seats.sol";
import {Hand, Player, PlayerAction, playerAt, Table} from "./Table.sol";

/// @notice No-limit betting. Bets are totals over the whole hand, so a new street rewrites no player.
library Betting {
    using Seats for uint16;

    /// @notice What the player to act may do. Amounts are their whole bet on this street.
    struct Options {
        /// @dev 0 if they may check.
        uint96 callTo;
        /// @dev Both are 0 if they may not raise.
        uint96 minRaiseTo;
        uint96 maxRaiseTo;
    }

    /// @dev Deals in everyone who is sitting in, of whom there must be several. The big blind moves on by one player
    /// and the button follows it, so nobody pays it twice running, even when the table becomes heads-up.
    function startHand(Table storage table, uint256 tableId) internal {
        Hand memory hand = table.hand;
        uint16 seats = hand.sittingIn;
        uint8 big = seats.next(hand.bigBlindSeat);
        uint8 small = seats.previous(big);
        bool headsUp = seats.count() == 2;
        uint16 bigBlinds = Seats.only(big) | (headsUp ? 0 : seats & hand.owingBlind);

        if (hand.number != 0) hand.owingBlind = (hand.owingBlind | _between(hand.bigBlindSeat, big)) & ~seats;
        hand.button = headsUp ? small : seats.previous(small);
        hand.bigBlindSeat = big;
        hand.dealt = hand.live = seats;
        hand.behind = seats & ~bigBlinds;
        hand.allIn = hand.acted = 0;
        hand.board = 1;
        ++hand.number;
        table.hand = hand;
        emit IPokerTable.HandStarted(tableId, hand.number, hand.button, seats);

        // The others must call a whole big blind even if its player cannot post one.
        uint96 bigBlind = table.bigBlind;
        (table.level, table.streetLevel, table.minRaise) = (bigBlind, 0, bigBlind);
        if (!bigBlinds.has(small)) _postBlind(table, tableId, small, bigBlind / 2);
        for (uint8 seat = small; bigBlinds != 0; bigBlinds &= ~Seats.only(seat)) {
            seat = bigBlinds.next(seat);
            _postBlind(table, tableId, seat, bigBlind);
        }
    }

    function startStreet(Table storage table) internal {
        table.hand.acted = 0;
        table.hand.behind = 0;
        if (table.streetLevel != table.level) (table.streetLevel, table.minRaise) = (table.level, table.bigBlind);
    }

    /// @dev It must be the turn of `player`, who sits in `seat`.
    /// @return bet After a call or a raise, the player's whole bet on this street.
    function act(
        Table storage table,
        Player storage player,
        uint8 seat,
        PlayerAction action,
        uint256 amount
    ) internal returns (uint96 bet) {
        Hand storage hand = table.hand;
        if (action == PlayerAction.Check) {
            require(!hand.behind.has(seat), IPokerTable.CannotCheck());
        } else if (action == PlayerAction.Fold) {
            hand.live &= ~Seats.only(seat);
        } else if (action == PlayerAction.Call) {
            bet = _callTo(table, player, seat);
            require(bet != 0, IPokerTable.NothingToCall());
            require(amount == 0 || amount == bet, IPokerTable.CallChanged(bet));
            _commit(hand, player, seat, table.streetLevel + bet);
            hand.behind &= ~Seats.only(seat);
        } else {
            bet = _raise(table, player, seat, amount);
        }
        hand.acted |= Seats.only(seat);
    }

    /// @dev The seats that must still act on this street.
    function pending(Table storage table) internal view returns (uint16) {
        Hand storage hand = table.hand;
        uint16 able = hand.live & ~hand.allIn;
        if (able.several()) return able & (hand.behind | ~hand.acted);
        // With nobody left to bet against, the last player acts only to answer a bet that is really higher.
        return able & hand.behind != 0 && _isOutbet(table, able.next(0)) ? able : 0;
    }

    /// @dev It must be the turn of `seat`.
    function options(Table storage table, uint8 seat) internal view returns (Options memory result) {
        Player storage player = playerAt(table, seat);
        result.callTo = _callTo(table, player, seat);
        (result.minRaiseTo, result.maxRaiseTo) = _raiseRange(table, player, seat);
    }

    function _raise(Table storage table, Player storage player, uint8 seat, uint256 amount) private returns (uint96) {
        (uint96 least, uint96 most) = _raiseRange(table, player, seat);
        require(most != 0, IPokerTable.CannotRaise());
        require(amount >= least && amount <= most, IPokerTable.RaiseOutOfRange(amount, least, most));
        uint96 level = table.streetLevel + uint96(amount);
        if (level - table.level > table.minRaise) table.minRaise = level - table.level;
        table.level = level;
        table.hand.behind = table.hand.live & ~Seats.only(seat);
        _commit(table.hand, player, seat, level);
        return uint96(amount);
    }

    function _postBlind(Table storage table, uint256 tableId, uint8 seat, uint96 blind) private {
        Player storage player = playerAt(table, seat);
        if (blind > player.stack) blind = player.stack;
        _commit(table.hand, player, seat, blind);
        emit IPokerTable.BlindPosted(tableId, seat, blind);
    }

    function _commit(Hand storage hand, Player storage player, uint8 seat, uint96 total) private {
        uint96 stack = player.stack - (total - player.committed);
        (player.stack, player.committed) = (stack, total);
        if (stack == 0) hand.allIn |= Seats.only(seat);
    }

    function _callTo(Table storage table, Player storage player, uint8 seat) private view returns (uint96) {
        if (!table.hand.behind.has(seat)) return 0;
        uint96 everything = player.committed + player.stack;
        return (everything < table.level ? everything : table.level) - table.streetLevel;
    }

    function _raiseRange(
        Table storage table,
        Player storage player,
        uint8 seat
    ) private view returns (uint96 least, uint96 most) {
        Hand storage hand = table.hand;
        uint96 level = table.level;
        uint96 everything = player.committed + player.stack;
        // A player who has acted had then matched the level. Short all-ins reopen the betting to them only once they
        // add up to a full raise.
        bool open = !hand.acted.has(seat) || level - player.committed >= table.minRaise;
        if (!open || everything <= level || !(hand.live & ~hand.allIn).several()) return (0, 0);
        most = everything - table.streetLevel;
        least = everything - level < table.minRaise ? most : level + table.minRaise - table.streetLevel;
    }

    function _isOutbet(Table storage table, uint8 seat) private view returns (bool) {
        uint96 committed = playerAt(table, seat).committed;
        for (uint256 other; other < MAX_SEATS; ++other) {
            if (table.hand.live.has(other) && playerAt(table, other).committed > committed) return true;
        }
        return false;
    }

    /// @dev The seats to the left of `from` and to the right of `to`.
    function _between(uint8 from, uint8 to) private pure returns (uint16 seats) {
        uint16 upToFrom = Seats.only(from + 1) - 1;
        uint16 belowTo = Seats.only(to) - 1;
        return from < to ? belowTo & ~upToFrom : belowTo | ~upToFrom;
    }
}
