// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

/// @notice An ERC-1271 wallet that stands by whatever its owner signs.
contract SignerWallet {
    address private immutable OWNER;

    constructor(address owner) {
        OWNER = owner;
    }

    function isValidSignature(bytes32 hash, bytes calldata signature) external view returns (bytes4) {
        address signer = ecrecover(hash, uint8(signature[64]), bytes32(signature[:32]), bytes32(signature[32:64]));
        return signer == OWNER ? this.isValidSignature.selector : bytes4(0);
    }
}
