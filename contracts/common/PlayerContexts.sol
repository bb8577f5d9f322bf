// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Commitments} from "./Commitments.sol";

/// @notice Gives each player a fresh context for each commitment, before there is a game id to bind it to.
abstract contract PlayerContexts {
    /// @notice How many commitments each player has made.
    mapping(address player => uint256) public nonceOf;

    /// @notice The context under which `player` must make their next commitment.
    function nextContext(address player) public view returns (uint256) {
        return Commitments.playerContext(player, nonceOf[player]);
    }

    /// @dev Spends the caller's next context, so that nothing made under it is accepted twice.
    function _useContext() internal returns (uint256 context) {
        context = nextContext(msg.sender);
        ++nonceOf[msg.sender];
    }
}
