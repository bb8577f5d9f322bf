// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";

/// @notice A deadline is the last second in which a player may act. From the next one, anyone may enforce it. No
/// second allows both, so the order of transactions in a block never decides a game.
library Deadlines {
    error DeadlinePassed(uint256 deadline);
    error DeadlineNotPassed(uint256 deadline);

    function fromNow(uint256 duration) internal view returns (uint40) {
        return SafeCast.toUint40(block.timestamp + duration);
    }

    function hasPassed(uint256 deadline) internal view returns (bool) {
        return block.timestamp > deadline;
    }

    function timeLeft(uint256 deadline) internal view returns (uint256) {
        return hasPassed(deadline) ? 0 : deadline - block.timestamp;
    }

    function requireInTime(uint256 deadline) internal view {
        require(!hasPassed(deadline), DeadlinePassed(deadline));
    }

    function requirePassed(uint256 deadline) internal view {
        require(hasPassed(deadline), DeadlineNotPassed(deadline));
    }
}
