// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Doubler} from "./Doubler.sol";

/// @notice Send ETH here from any wallet: what is left after the keeper's fee is your stake in a flip. Winnings are
/// credited to the sender in the House. This contract holds nothing, and the House gives it no special rights.
contract MaybeDoubler {
    Doubler public immutable HOUSE;

    constructor(Doubler house) {
        HOUSE = house;
    }

    receive() external payable {
        HOUSE.flip{value: msg.value}(msg.sender, Math.saturatingSub(msg.value, HOUSE.flipFee()));
    }
}
