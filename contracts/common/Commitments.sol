// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {IPoseidon} from "./IPoseidon.sol";

/// @notice A commitment is Poseidon(context, value, salt), exactly as in the circuits and in TypeScript. Its context
/// names the chain, the contract and one use by one party, so it cannot be copied or replayed.
library Commitments {
    /// @dev r, the order of BN254's groups. Every signal of a circuit is below it.
    uint256 internal constant FIELD = 21888242871839275222246405745257275088548364400416034343698204186575808495617;

    error NotInField(uint256 value);
    error WrongOpening(uint256 commitment);

    /// @dev The caller must never give one player the same nonce twice.
    function playerContext(address player, uint256 nonce) internal view returns (uint256) {
        return uint256(keccak256(abi.encode(block.chainid, address(this), player, nonce))) % FIELD;
    }

    /// @dev The caller must never give two commitments the same table, hand and seat.
    function seatContext(uint256 table, uint256 hand, uint256 seat) internal view returns (uint256) {
        return uint256(keccak256(abi.encode(block.chainid, address(this), table, hand, seat))) % FIELD;
    }

    /// @dev Poseidon hashes x + r as it does x, so anything outside the field would be a second opening.
    function requireInField(uint256 value) internal pure {
        require(value < FIELD, NotInField(value));
    }

    /// @dev Reverts unless `value` and `salt` open `commitment`. The caller checks the game's own range for `value`.
    function requireOpens(
        IPoseidon poseidon,
        uint256 commitment,
        uint256 context,
        uint256 value,
        uint256 salt
    ) internal pure {
        requireInField(value);
        requireInField(salt);
        require(poseidon.hash([context, value, salt]) == commitment, WrongOpening(commitment));
    }
}
