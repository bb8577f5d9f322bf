// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Phase, Street} from "./Table.sol";

/// @notice Where a table's cards come from. The betting knows no more of them than this.
interface ICardSource {
    /// @notice A hand has started and its seats are frozen. Reverts if the source will not deal it.
    /// @param players How many are dealt in.
    /// @param payer Who sent the ETH that comes with the call.
    function requestCards(uint256 tableId, uint8 players, address payer) external payable;

    /// @notice The source missed a deadline in a hand of `players`, and the table has closed. Must not revert, and
    /// must call none of them.
    function forfeit(uint256 tableId, address[] calldata players) external;
}

/// @notice What a card source calls. It vouches that a hand's cards are real and distinct; the table checks that
/// they are due and in time.
interface ICardSink {
    /// @notice Every player's hole cards are fixed, so the betting starts.
    function receiveDeal(uint256 tableId) external;

    function receiveBoard(uint256 tableId, uint8[] calldata cards) external;

    /// @param holeCards Those of each live seat, from the lowest seat up.
    function receiveShowdown(uint256 tableId, uint8[2][] calldata holeCards) external;

    function hasTable(uint256 tableId) external view returns (bool);

    /// @return hand The number of the current or last hand.
    /// @return phase What the table is waiting for.
    /// @return street The street that is being bet, or whose cards are awaited.
    /// @return live The seats that have not folded.
    function progressOf(uint256 tableId) external view returns (uint32 hand, Phase phase, Street street, uint16 live);

    /// @notice Who held `seat` when `hand` started, if they still hold it; otherwise the zero address.
    function holderOf(uint256 tableId, uint32 hand, uint8 seat) external view returns (address);
}
