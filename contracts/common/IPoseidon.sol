// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

/// @notice poseidon-solidity's PoseidonT4. It is deployed once, and games take it by address, as they do verifiers.
interface IPoseidon {
    function hash(uint256[3] memory inputs) external pure returns (uint256);
}
