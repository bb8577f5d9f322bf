// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

/// @notice ETH that the contract owes. Games only ever credit, and each payee withdraws in a transaction of their
/// own, so a payee that reverts or re-enters affects nobody else.
abstract contract Credits {
    /// @dev `used` keeps the slot from returning to zero, which would cost the payee's next win 17,100 gas more.
    struct Account {
        uint248 credit;
        bool used;
    }

    mapping(address payee => Account) private _accounts;

    event Credited(address indexed payee, uint256 amount);
    event Withdrawn(address indexed payee, address to, uint256 amount);

    error NothingToWithdraw();
    error PaymentRefused(address to);

    /// @notice Sends the caller all of their credit.
    function withdraw() external {
        withdrawTo(payable(msg.sender));
    }

    /// @notice Sends all of the caller's credit to `to`, for a caller that cannot receive ETH itself.
    function withdrawTo(address payable to) public {
        require(to != address(0), PaymentRefused(to));
        uint256 amount = _accounts[msg.sender].credit;
        require(amount > 0, NothingToWithdraw());
        _accounts[msg.sender].credit = 0;
        emit Withdrawn(msg.sender, to, amount);
        (bool paid, ) = to.call{value: amount}("");
        require(paid, PaymentRefused(to));
    }

    function creditOf(address payee) public view returns (uint256) {
        return _accounts[payee].credit;
    }

    /// @dev The caller must hold `amount` and owe it to nobody else. Calls no other contract.
    function _credit(address payee, uint256 amount) internal {
        if (amount == 0) return;
        // An amount of ETH that the contract holds is far below 2^248.
        _accounts[payee] = Account({credit: _accounts[payee].credit + uint248(amount), used: true});
        emit Credited(payee, amount);
    }
}
