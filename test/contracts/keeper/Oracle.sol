// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Kept} from "../../../contracts/common/keeper/Kept.sol";
import {Seeds} from "../../../contracts/common/keeper/Seeds.sol";

/// The least that a keeper can serve. An answer is the request's seed, in place of a proof about it.
contract Oracle is Kept {
    struct Request {
        uint256 requestBlock;
        uint256 fee;
        bool answered;
    }

    Request[] private _requests;
    uint256 private _open;

    error AlreadyAnswered();
    error WrongSeed();

    constructor(address firstKeeper) Kept(firstKeeper, 2 gwei) {}

    function ask() external payable {
        _requireSecret();
        _requests.push(Request(block.number, _takeFee(msg.value, 200_000), false));
        ++_open;
    }

    function answer(uint256 id, uint256 seed) external onlyKeeper {
        Request storage request = _requests[id];
        require(!request.answered, AlreadyAnswered());
        require(seed == Seeds.derive(keccak256("oracle"), id, request.requestBlock), WrongSeed());
        request.answered = true;
        --_open;
        _credit(msg.sender, request.fee);
    }

    function requests() external view returns (Request[] memory) {
        return _requests;
    }

    function isIdle() public view override returns (bool) {
        return _open == 0;
    }
}
