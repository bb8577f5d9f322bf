// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

/// @notice A token with whichever of the quirks of real ones a test turns on. It has 6 decimals and no allowances.
contract OddToken {
    struct Quirks {
        /// @dev Taken out of what arrives.
        uint256 feePercent;
        /// @dev Taken from the sender as well.
        uint256 surchargePercent;
        bool returnsNothing;
        bool returnsFalse;
    }

    uint8 public constant decimals = 6;
    string public symbol = "ODD";
    mapping(address => uint256) public balanceOf;
    /// @notice What the last hook returned, or reverted with.
    bytes public hookResult;

    Quirks private _quirks;
    address private _hookTarget;
    bytes private _hook;

    function setQuirks(Quirks calldata quirks) external {
        _quirks = quirks;
    }

    function setSymbol(string calldata text) external {
        symbol = text;
    }

    /// @notice Makes this call, once, in the middle of the next transfer.
    function setHook(address target, bytes calldata data) external {
        (_hookTarget, _hook) = (target, data);
    }

    /// @notice Lets the token be a player too.
    function act(address target, bytes calldata data) external {
        (bool done, ) = target.call(data);
        require(done);
    }

    function mint(address to, uint256 amount) external {
        balanceOf[to] += amount;
    }

    function allowance(address, address) external pure returns (uint256) {
        return type(uint256).max;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        return _move(msg.sender, to, amount);
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        return _move(from, to, amount);
    }

    function _move(address from, address to, uint256 amount) private returns (bool) {
        if (_quirks.returnsFalse) return false;
        balanceOf[from] -= amount + (amount * _quirks.surchargePercent) / 100;
        balanceOf[to] += amount - (amount * _quirks.feePercent) / 100;
        address target = _hookTarget;
        delete _hookTarget;
        if (target != address(0)) (, hookResult) = target.call(_hook);
        if (!_quirks.returnsNothing) return true;
        assembly {
            return(0, 0)
        }
    }
}
