// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {IDuels} from "../common/IDuels.sol";

interface IRockPaperScissors is IDuels {
    /// @dev Each mark in `duel` is a revealed move (1 rock, 2 paper, 3 scissors), or 0. Pairs are in seat order.
    struct GameDetails {
        DuelDetails duel;
        uint256[2] commitments;
        bytes[2] usernames;
    }

    event Committed(uint256 indexed id, address indexed player, uint256 commitment);
    event Revealed(uint256 indexed id, address indexed player, uint256 move);

    error BetTooSmall(uint256 sent, uint256 minimum);
    error IllegalMove(uint256 move);
    error AlreadyRevealed(uint256 id);
}
