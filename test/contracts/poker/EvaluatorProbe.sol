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
    /// @return gas What it cost to get to that from the cards, as a showdown has them.
    function measure(uint8[5] calldata board, uint8[2] calldata hole) external view returns (uint256 strength, uint256 gas) {
        uint256 packed;
        for (uint256 i; i < 5; ++i) packed = (packed << 6) | board[i];
        gas = gasleft();
        strength = HandEvaluator.strength(
            HandEvaluator.setOfBoard(packed) | HandEvaluator.setOf(hole[0]) | HandEvaluator.setOf(hole[1])
        );
        gas -= gasleft();
    }
}
