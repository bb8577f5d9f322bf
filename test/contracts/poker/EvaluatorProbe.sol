// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {HandEvaluator} from "../../../contracts/poker/HandEvaluator.sol";

contract EvaluatorProbe {
    /// @param sets Sets of seven cards, as the evaluator lays them out.
    function strengths(uint256[] calldata sets) external pure returns (uint256[] memory results) {
        results = new uint256[](sets.length);
        for (uint256 i; i < sets.length; ++i) results[i] = HandEvaluator.strength(sets[i]);
    }

    /// @return strength The hand's strength.
    /// @return gas What it cost to get from seven card numbers to that.
    function measure(uint8[7] calldata cards) external view returns (uint256 strength, uint256 gas) {
        gas = gasleft();
        uint256 set;
        for (uint256 i; i < 7; ++i) set |= HandEvaluator.setOf(cards[i]);
        strength = HandEvaluator.strength(set);
        gas -= gasleft();
    }
}
