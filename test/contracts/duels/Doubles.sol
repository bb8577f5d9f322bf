// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {Credits} from "../../../contracts/common/Credits.sol";
import {HuntingTheWolf} from "../../../contracts/wolf/HuntingTheWolf.sol";
import {WolfBoard} from "../../../contracts/wolf/WolfBoard.sol";

/// @notice For bulk tests of rules that come after the proof.
contract CredulousVerifier {
    fallback(bytes calldata) external returns (bytes memory) {
        return abi.encode(true);
    }
}

/// @notice A player that is a contract. When it is paid, it either reverts or asks to be paid again.
contract AwkwardPlayer {
    bool private immutable REENTERS;
    uint256 public refusedReentries;

    constructor(bool reenters) {
        REENTERS = reenters;
    }

    receive() external payable {
        require(REENTERS);
        try Credits(msg.sender).withdraw() {} catch {
            ++refusedReentries;
        }
    }

    function forward(address game, bytes calldata data) external payable {
        Address.functionCallWithValue(game, data, msg.value);
    }
}

/// @notice The wolf's game, with each round's board given in advance.
contract ScriptedWolf is HuntingTheWolf {
    uint256[2][] private _boards;

    constructor(address kill, address shot, uint256[2][] memory boards) HuntingTheWolf(kill, shot) {
        _boards = boards;
    }

    function _scatter(Hunt storage hunt, bytes32) internal view override returns (uint256[2] memory) {
        return _boards[hunt.round];
    }
}

contract ShuffleProbe {
    function shuffle(
        uint256 rows,
        uint256 columns,
        uint256 living,
        uint256 corpses,
        bytes32[] calldata seeds
    ) external pure returns (uint256[2][] memory boards) {
        boards = new uint256[2][](seeds.length);
        for (uint256 i = 0; i < seeds.length; ++i) {
            boards[i] = WolfBoard.shuffle(rows, columns, living, corpses, seeds[i]);
        }
    }
}
