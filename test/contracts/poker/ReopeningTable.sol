// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {ICardSource} from "../../../contracts/poker/ICardSource.sol";
import {PokerTable} from "../../../contracts/poker/PokerTable.sol";
import {Seats} from "../../../contracts/poker/Seats.sol";

/// @notice The table, for replaying hands that were played under a looser rule on who may raise a short all-in.
contract ReopeningTable is PokerTable {
    constructor(ICardSource source, uint32 turnSeconds, uint32 dealSeconds) PokerTable(source, turnSeconds, dealSeconds) {}

    /// @notice Lets the player to act raise as if they had not acted yet.
    function reopenBetting(uint256 tableId) external {
        _tables[tableId].hand.acted &= ~Seats.only(_tables[tableId].hand.turn);
    }
}
