// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Commitments} from "../Commitments.sol";
import {Credits} from "../Credits.sol";

/// @notice A contract that a keeper serves with values from one committed secret, for fees that requests prepay. It
/// stores nothing for a request: each heir packs that with its own state.
abstract contract Kept is Credits {
    uint256 private immutable MIN_GAS_PRICE;

    address private _keeper;
    uint256 private _secretCommitment;

    event KeeperChanged(address indexed keeper);
    event SecretCommitted(uint256 commitment);

    error NotKeeper(address caller);
    error NoKeeper();
    error NoSecretCommitted();
    error SecretInUse();
    error FeeTooLow(uint256 paid, uint256 fee);

    modifier onlyKeeper() {
        require(msg.sender == _keeper, NotKeeper(msg.sender));
        _;
    }

    /// @param minGasPrice The least that a request prepays for a unit of the keeper's gas. It never changes, or the
    /// keeper could price a player out of a game in progress.
    constructor(address firstKeeper, uint256 minGasPrice) {
        MIN_GAS_PRICE = minGasPrice;
        _setKeeper(firstKeeper);
    }

    /// @notice Commits to the keeper's secret, or replaces it while nothing is open.
    /// @param commitment Poseidon(secret).
    function commitSecret(uint256 commitment) external onlyKeeper {
        require(isIdle(), SecretInUse());
        require(commitment != 0, NoSecretCommitted());
        Commitments.requireInField(commitment);
        _secretCommitment = commitment;
        emit SecretCommitted(commitment);
    }

    function keeper() public view returns (address) {
        return _keeper;
    }

    /// @notice Zero until the keeper first starts.
    function secretCommitment() public view returns (uint256) {
        return _secretCommitment;
    }

    /// @notice What a request prepays for a unit of gas in a block with this base fee. Twice the base fee leaves room
    /// for a tip, and for the rise that a flood of requests causes before they are answered.
    function prepaidGasPrice(uint256 baseFee) public view returns (uint256) {
        return Math.max(MIN_GAS_PRICE, 2 * baseFee);
    }

    /// @notice Whether nothing is open that depends on the secret.
    function isIdle() public view virtual returns (bool);

    function _setKeeper(address newKeeper) internal {
        require(newKeeper != address(0), NoKeeper());
        _keeper = newKeeper;
        emit KeeperChanged(newKeeper);
    }

    /// @dev Takes the fee for `keeperGas` out of the ETH that the caller `paid` for it, and credits them the rest. The
    /// heir holds the fee until it credits it to the keeper for an answer, or back to the payer for a missed one.
    function _takeFee(uint256 paid, uint256 keeperGas) internal returns (uint256 fee) {
        fee = _feeFor(keeperGas);
        require(paid >= fee, FeeTooLow(paid, fee));
        _credit(msg.sender, paid - fee);
    }

    function _feeFor(uint256 keeperGas) internal view returns (uint256) {
        return keeperGas * prepaidGasPrice(block.basefee);
    }

    function _requireSecret() internal view {
        require(_secretCommitment != 0, NoSecretCommitted());
    }
}
