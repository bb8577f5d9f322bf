// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Commitments} from "./Commitments.sol";

/// @notice Gives each player a number, a tally of their games, and a fresh context for each commitment. Two numbers
/// fit one slot with the rest of a game, where two addresses would cost every game a second slot.
abstract contract Players {
    /// @dev `seats` counts the games that the player has sat in, and is their next commitment's nonce. Each of those
    /// ends in one of the four counts after it. `netWinnings` is stakes won less stakes lost, in wei.
    struct Record {
        uint32 number;
        uint24 seats;
        uint24 wins;
        uint24 losses;
        uint24 draws;
        uint24 refunds;
        int104 netWinnings;
    }

    uint32 private _playerCount;
    mapping(address player => Record) private _records;
    mapping(uint256 number => address) private _addresses;

    function recordOf(address player) public view returns (Record memory) {
        return _records[player];
    }

    /// @notice The context under which `player` must make their next commitment.
    function nextContext(address player) public view returns (uint256) {
        return Commitments.playerContext(player, _records[player].seats);
    }

    /// @dev Spends the caller's next context, so that nothing made under it is accepted twice. Call it once a seat.
    function _useContext() internal returns (uint256) {
        // solhint-disable-next-line gas-increment-by-one
        return Commitments.playerContext(msg.sender, _records[msg.sender].seats++);
    }

    /// @dev The player's number, from 1, which they are given if they have none.
    function _enrol(address player) internal returns (uint32 number) {
        Record storage record = _records[player];
        number = record.number;
        if (number != 0) return number;
        record.number = number = ++_playerCount;
        _addresses[number] = player;
    }

    function _recordWin(address winner, address loser, uint88 stake) internal {
        // No count passes `seats`, and a sum that wraps spoils only a statistic, where a revert would lock the stakes.
        unchecked {
            int104 amount = int104(uint104(stake));
            Record storage record = _records[winner];
            (record.wins, record.netWinnings) = (record.wins + 1, record.netWinnings + amount);
            record = _records[loser];
            (record.losses, record.netWinnings) = (record.losses + 1, record.netWinnings - amount);
        }
    }

    function _recordDraw(address player) internal {
        // No count passes `seats`.
        unchecked {
            ++_records[player].draws;
        }
    }

    function _recordRefund(address player) internal {
        ++_records[player].refunds;
    }

    /// @dev 0 for someone who has never sat in a game or been invited to one.
    function _numberOf(address player) internal view returns (uint32) {
        return _records[player].number;
    }

    /// @dev The zero address for 0.
    function _addressOf(uint32 number) internal view returns (address) {
        if (number == 0) return address(0);
        // A player's own move has read their record already, so this spares it a cold slot.
        return number == _numberOf(msg.sender) ? msg.sender : _addresses[number];
    }
}
