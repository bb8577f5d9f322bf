// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Ownable2Step} from "@openzeppelin/contracts/access/Ownable2Step.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {Kept} from "../common/keeper/Kept.sol";

/// @notice The house's money. A stake joins the bankroll at once, and the bet's largest payout is reserved until it is
/// settled. Reserves, whose sum is the exposure, never exceed the bankroll, and credits and fees are no part of it. So
/// the balance is always the bankroll, plus credits, plus the fees of unanswered requests and unspun bets.
abstract contract Bankroll is Kept, Ownable2Step {
    uint256 public constant MIN_BET = 0.001 ether;
    /// @notice New bets may raise the exposure to this percentage of the bankroll.
    uint256 public constant EXPOSURE_PERCENT = 20;

    /// @notice The owner may take only what the bankroll holds beyond this and the reserves.
    uint256 public bankrollCap;

    // One slot, which every bet writes.
    uint88 private _bankroll;
    uint88 private _exposure;
    bool private _paused;

    event Funded(address indexed funder, uint256 amount);
    event SurplusTaken(uint256 amount);
    event BankrollCapChanged(uint256 cap);
    event Paused();
    event Resumed();

    error BetTooSmall(uint256 stake, uint256 smallest);
    error BetTooLarge(uint256 stake, uint256 largest);
    error StakeNotPaid(uint256 paid, uint256 stake);
    error BetsPaused();
    error BetsOpen();
    error NoSurplus();

    constructor(uint256 cap) {
        bankrollCap = cap;
    }

    /// @notice Gives the house ETH. Only the owner can ever take it out again.
    function fund() external payable {
        _deposit(msg.value);
        emit Funded(msg.sender, msg.value);
    }

    function takeSurplus() external onlyOwner {
        uint256 amount = surplus();
        require(amount > 0, NoSurplus());
        _bankroll -= uint88(amount);
        emit SurplusTaken(amount);
        _credit(msg.sender, amount);
        withdrawTo(payable(msg.sender));
    }

    /// @notice Only while no bet is open. A cap of zero lets the owner wind the house up.
    function setBankrollCap(uint256 cap) external onlyOwner {
        require(isIdle(), BetsOpen());
        bankrollCap = cap;
        emit BankrollCapChanged(cap);
    }

    /// @notice Refuses new bets. Spins, hands in progress, settlements and withdrawals go on.
    function pause() external onlyOwner {
        _pause();
    }

    function resume() external onlyOwner {
        _paused = false;
        emit Resumed();
    }

    /// @notice The new keeper needs the same secret for as long as any bet is open.
    function setKeeper(address newKeeper) external onlyOwner {
        _setKeeper(newKeeper);
    }

    function bankroll() external view returns (uint256) {
        return _bankroll;
    }

    /// @notice The sum of the largest payouts of all open bets.
    function exposure() external view returns (uint256) {
        return _exposure;
    }

    function paused() external view returns (bool) {
        return _paused;
    }

    /// @notice The largest stake that the house takes now on a bet that can return `multiple` times as much.
    function largestBet(uint256 multiple) public view returns (uint256) {
        return Math.saturatingSub(_exposureCap(), _exposure) / multiple;
    }

    /// @notice What the owner may take. It leaves the cap beside the reserves, and the exposure within its share.
    function surplus() public view returns (uint256) {
        uint256 backing = Math.ceilDiv(uint256(_exposure) * 100, EXPOSURE_PERCENT);
        return Math.saturatingSub(_bankroll, Math.max(backing, Math.saturatingAdd(bankrollCap, _exposure)));
    }

    function isIdle() public view override returns (bool) {
        return _exposure == 0;
    }

    /// @dev Takes a new bet that can return `multiple` times its stake. The caller must have been paid the stake.
    /// @param largest The game's largest bet, which must be no more than `largestBet(multiple)`.
    function _acceptBet(uint256 stake, uint256 multiple, uint256 largest) internal {
        require(!_paused, BetsPaused());
        // An open bet shows that there is a secret, which saves reading it.
        if (isIdle()) _requireSecret();
        require(stake >= MIN_BET, BetTooSmall(stake, MIN_BET));
        require(stake <= largest, BetTooLarge(stake, largest));
        _exposure += uint88(stake * multiple);
        _deposit(stake);
    }

    function _exposureCap() internal view returns (uint256) {
        return (uint256(_bankroll) * EXPOSURE_PERCENT) / 100;
    }

    function _deposit(uint256 amount) internal {
        _bankroll = SafeCast.toUint88(_bankroll + amount);
    }

    /// @dev Ends bets that reserved `reserve`. The caller credits `paid`, which must be no more than that.
    function _release(uint256 reserve, uint256 paid) internal {
        _exposure -= uint88(reserve);
        _bankroll -= uint88(paid);
    }

    function _pause() internal {
        _paused = true;
        emit Paused();
    }

    /// @dev Takes the fee out of what the caller sent beyond `stake`, and credits them the rest.
    function _takeFeeBeside(uint256 stake, uint256 keeperGas) internal returns (uint256) {
        require(msg.value >= stake, StakeNotPaid(msg.value, stake));
        return _takeFee(msg.value - stake, keeperGas);
    }
}
