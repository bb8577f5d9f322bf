// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {ICardSink, ICardSource} from "../../../contracts/poker/ICardSource.sol";

/// @notice A card source that deals whatever it is told to, with no fee, bond or proof.
contract ScriptedCards is ICardSource {
    ICardSink private _tables;

    event Forfeited(uint256 tableId, address[] players);

    function serve(ICardSink tables) external {
        _tables = tables;
    }

    function requestCards(uint256, uint8, address) external payable {}

    function forfeit(uint256 tableId, address[] calldata players) external {
        emit Forfeited(tableId, players);
    }

    function dealCards(uint256 tableId) external {
        _tables.receiveDeal(tableId);
    }

    function dealCommunityCards(uint256 tableId, uint8[] calldata cards) external {
        _tables.receiveBoard(tableId, cards);
    }

    function showdown(uint256 tableId, uint8[2][] calldata holeCards) external {
        _tables.receiveShowdown(tableId, holeCards);
    }
}
