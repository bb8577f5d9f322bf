// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {ICardSink, ICardSource} from "../../../contracts/poker/ICardSource.sol";
import {PokerTable} from "../../../contracts/poker/PokerTable.sol";

/// @notice A card source that deals whatever it is told to, with no fee, bond or proof.
contract ScriptedCards is ICardSource {
    ICardSink public immutable TABLES;

    event Forfeited(uint256 tableId, address[] players);

    constructor(uint32 turnSeconds, uint32 dealSeconds) {
        TABLES = new PokerTable(this, turnSeconds, dealSeconds);
    }

    function requestCards(uint256, uint8, address) external payable {}

    function forfeit(uint256 tableId, address[] calldata players) external {
        emit Forfeited(tableId, players);
    }

    function dealCards(uint256 tableId) external {
        TABLES.receiveDeal(tableId);
    }

    function dealCommunityCards(uint256 tableId, uint8[] calldata cards) external {
        TABLES.receiveBoard(tableId, cards);
    }

    function showdown(uint256 tableId, uint8[2][] calldata holeCards) external {
        TABLES.receiveShowdown(tableId, holeCards);
    }
}
