// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Deadlines} from "../common/Deadlines.sol";
import {IPokerTable} from "./IPokerTable.sol";
import {Seats} from "./Seats.sol";
import {isRunning, Player, playerAt, Seat, Table} from "./Table.sol";

/// @notice Who sits where. A seat that was dealt into a hand keeps its player until that hand ends.
library Seating {
    using Seats for uint16;

    /// @dev How long a player who sits out is sure of their seat. After it, a newcomer to a full table takes it.
    uint256 internal constant SEAT_HELD_SECONDS = 10 minutes;

    function seatPlayer(Table storage table, uint256 tableId, address account) internal {
        uint8 seat = _freeSeat(table, tableId);
        table.seats[seat] = Seat({player: account, firstHand: table.hand.number + 1});
        Player storage player = table.players[account];
        (player.seated, player.seat) = (true, seat);
        // Otherwise a player could dodge the blinds by leaving before them and coming back after.
        if (table.hand.number != 0) table.hand.owingBlind |= Seats.only(seat);
    }

    function vacate(Table storage table, uint256 tableId, uint8 seat) internal {
        emit IPokerTable.SeatVacated(tableId, table.seats[seat].player, seat);
        playerAt(table, seat).seated = false;
        delete table.seats[seat];
        table.hand.sittingIn &= ~Seats.only(seat);
    }

    function sitIn(Table storage table, uint256 tableId, uint8 seat) internal {
        table.hand.sittingIn |= Seats.only(seat);
        emit IPokerTable.SatIn(tableId, seat);
    }

    function sitOut(Table storage table, uint256 tableId, uint8 seat) internal {
        if (!table.hand.sittingIn.has(seat)) return;
        table.hand.sittingIn &= ~Seats.only(seat);
        playerAt(table, seat).satOutAt = Deadlines.fromNow(0);
        emit IPokerTable.SatOut(tableId, seat);
    }

    function isFrozen(Table storage table, uint8 seat) internal view returns (bool) {
        return isRunning(table.hand.phase) && table.hand.dealt.has(seat);
    }

    function isLive(Table storage table, Player storage player) internal view returns (bool) {
        return player.seated && isRunning(table.hand.phase) && table.hand.live.has(player.seat);
    }

    function _freeSeat(Table storage table, uint256 tableId) private returns (uint8 seat) {
        for (seat = 0; seat < table.maxPlayers; ++seat) {
            if (table.seats[seat].player == address(0)) return seat;
        }
        for (seat = 0; seat < table.maxPlayers; ++seat) {
            if (table.hand.sittingIn.has(seat) || isFrozen(table, seat)) continue;
            if (!Deadlines.hasPassed(playerAt(table, seat).satOutAt + SEAT_HELD_SECONDS)) continue;
            vacate(table, tableId, seat);
            return seat;
        }
        revert IPokerTable.TableFull();
    }
}
