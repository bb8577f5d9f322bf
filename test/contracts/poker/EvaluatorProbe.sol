// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {HandEvaluator} from "../../../contracts/poker/HandEvaluator.sol";

contract EvaluatorProbe {
    /// @param hands Seven bytes a hand: the board, then the hole cards.
    /// @return results Four bytes a hand.
    function strengths(bytes calldata hands) external pure returns (bytes memory results) {
        uint256 count = hands.length / 7;
        results = new bytes(4 * count);
        for (uint256 i; i < count; ++i) {
            uint256 cards = uint56(bytes7(hands[7 * i:]));
            uint256 board;
            for (uint256 shift = 48; shift >= 16; shift -= 8) board = (board << 6) | ((cards >> shift) & 255);
            uint256 strength = _strength(board, (cards >> 8) & 255, cards & 255);
            // What spills past the last result is zero, in memory that nothing has claimed.
            assembly {
                mstore(add(add(results, 32), mul(4, i)), shl(224, strength))
            }
        }
    }

    /// @return strength The hand's strength.
    /// @return gas What it cost to get to that from the cards, as a showdown has them.
    function measure(uint8[5] calldata board, uint8[2] calldata hole) external view returns (uint256 strength, uint256 gas) {
        uint256 packed;
        for (uint256 i; i < 5; ++i) packed = (packed << 6) | board[i];
        gas = gasleft();
        strength = _strength(packed, hole[0], hole[1]);
        gas -= gasleft();
    }

    function _strength(uint256 board, uint256 first, uint256 second) private pure returns (uint256) {
        uint256 hole = HandEvaluator.setOf(first) | HandEvaluator.setOf(second);
        return HandEvaluator.strength(HandEvaluator.setOfBoard(board) | hole);
    }
}
