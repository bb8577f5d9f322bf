// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Strings} from "@openzeppelin/contracts/utils/Strings.sol";

/// @notice The first three arguments of a generated verifier's `verifyProof`.
struct Proof {
    uint256[2] a;
    uint256[2][2] b;
    uint256[2] c;
}

/// @notice Checks a Groth16 proof with a generated verifier.
library Proofs {
    /// @dev A bad point makes the pairing burn all the gas that it is given, so it is given about twice what a good
    /// proof needs (182,700 and 6,650 a signal) and no more.
    uint256 private constant BASE_GAS_CAP = 400_000;
    uint256 private constant SIGNAL_GAS_CAP = 15_000;

    error InvalidProof();

    /// @dev Reverts unless the verifier accepts the proof. There is no form that returns false: a verifier that is
    /// starved of gas also says false, and nobody may gain from that. For the same reason, never catch this error.
    /// @param signals Outputs first, then public inputs. Supply every one that the contract knows.
    function requireValid(address verifier, Proof calldata proof, uint256[] memory signals) internal view {
        // solhint-disable-next-line gas-small-strings
        bytes memory signature = abi.encodePacked(
            "verifyProof(uint256[2],uint256[2][2],uint256[2],uint256[",
            Strings.toString(signals.length),
            "])"
        );
        // solhint-disable-next-line avoid-low-level-calls
        (bool answered, bytes memory answer) = verifier.staticcall{gas: BASE_GAS_CAP + SIGNAL_GAS_CAP * signals.length}(
            abi.encodePacked(bytes4(keccak256(signature)), proof.a, proof.b[0], proof.b[1], proof.c, signals)
        );
        require(answered && answer.length == 32 && uint256(bytes32(answer)) == 1, InvalidProof());
    }
}
