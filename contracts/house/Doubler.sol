// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Wagers} from "./Wagers.sol";

/// @notice Even odds of getting double.
abstract contract Doubler is Wagers {
    uint256 private constant MULTIPLE = 2;

    error NoPlayer();

    /// @notice Bets `stake` for `player`. Send the stake, and the fee for `ANSWER_GAS + SETTLE_GAS`.
    function flip(address player, uint256 stake) external payable returns (uint256 id) {
        // A withdrawal to `MaybeDoubler` would bet for this contract, which can never withdraw.
        require(player != address(0) && player != address(this), NoPlayer());
        _acceptBet(stake, MULTIPLE, largestBet(MULTIPLE));
        return _open(Game.Doubler, player, stake, _takeFeeBeside(stake, ANSWER_GAS + SETTLE_GAS));
    }

    /// @notice The fee for a flip in this block. Off chain use `prepaidGasPrice`, as a call may see no base fee.
    function flipFee() external view returns (uint256) {
        return _feeFor(ANSWER_GAS + SETTLE_GAS);
    }

    function _settleFlip(uint256 id, Wager storage wager) internal {
        bool won = _close(id, wager) || _entropy(wager) % 2 == 0;
        _pay(id, wager, MULTIPLE, won ? wager.stake * MULTIPLE : 0);
    }
}
