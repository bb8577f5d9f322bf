// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.30;

import {PoseidonT4} from "poseidon-solidity/PoseidonT4.sol";

/// A contract with a linked library, a constructor argument, a payable call and a custom error.
contract Notary {
    address public immutable WITNESS;
    uint256 public stamps;

    error TooMany(uint256 count);

    constructor(address witness) payable {
        WITNESS = witness;
    }

    function stamp(uint256 count) external payable {
        if (count > 9) revert TooMany(count);
        stamps += count;
    }

    function hash(uint256[3] calldata values) external pure returns (uint256) {
        return PoseidonT4.hash(values);
    }
}
