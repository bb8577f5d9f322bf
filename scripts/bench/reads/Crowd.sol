// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {Strings} from "@openzeppelin/contracts/utils/Strings.sol";
import {Duels} from "../../../contracts/common/Duels.sol";
import {Usernames} from "../../../contracts/rps/Usernames.sol";

/// @notice Fills a game's contract many games at a time. It is also the verifier, and accepts every proof.
contract Crowd {
    fallback(bytes calldata) external returns (bytes memory) {
        return abi.encode(true);
    }

    /// @notice Opens `count` games with the same call, sharing out the ETH sent, and cancels each.
    function play(Duels game, bytes calldata create, uint256 count) external payable {
        for (uint256 i = 0; i < count; ++i) {
            game.cancel(abi.decode(Address.functionCallWithValue(address(game), create, msg.value / count), (uint256)));
        }
    }

    function name(Usernames game, uint256 from, uint256 count) external {
        for (uint256 i = from; i < from + count; ++i) new NamedPlayer(game, i);
    }
}

contract NamedPlayer {
    constructor(Usernames game, uint256 number) {
        game.setUsername(abi.encodePacked("player ", Strings.toString(number)));
    }
}
