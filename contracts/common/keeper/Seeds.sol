// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Commitments} from "../Commitments.sol";

/// @notice The public half of a keeper's value, which is Poseidon(secret, seed). The secret is committed before the
/// request, and the seed depends on the block that holds the request. So no player can foresee the value, and the
/// keeper cannot choose it without the block's producer.
library Seeds {
    /// @dev `blockhash` answers for this many blocks after a request's own, and is zero before and after them.
    uint256 internal constant WINDOW = 256;

    error BlockHashUnavailable(uint256 requestBlock);

    /// @dev Reverts outside the window, where the zero hash would offer a second outcome. The caller must give no two
    /// requests the same `id`, and must treat a request that `hasLapsed` as missed, whatever its other deadlines say.
    /// @param purpose keccak256 of a name for what the value decides.
    function derive(bytes32 purpose, uint256 id, uint256 requestBlock) internal view returns (uint256) {
        bytes32 blockHash = blockhash(requestBlock);
        require(blockHash != 0, BlockHashUnavailable(requestBlock));
        return uint256(keccak256(abi.encode(purpose, block.chainid, address(this), id, blockHash))) % Commitments.FIELD;
    }

    /// @dev Whether the request can never be answered again.
    function hasLapsed(uint256 requestBlock) internal view returns (bool) {
        return block.number > requestBlock + WINDOW;
    }
}
