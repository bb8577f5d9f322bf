// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

/// @notice The trick to be done next. Anyone sets it, and anyone reads it.
contract Tricks {
    uint256 public constant MAX_BYTES = 140;

    /// @dev Meant as UTF-8, but declared as bytes: nothing on chain makes it so, and decoders throw on a bad string.
    bytes private _text;
    address private _setBy;

    event TrickSet(address indexed setBy, bytes text);

    error EmptyTrick();
    error TrickTooLong(uint256 length, uint256 limit);

    function setTrick(string calldata text) external {
        bytes calldata raw = bytes(text);
        require(raw.length > 0, EmptyTrick());
        require(raw.length <= MAX_BYTES, TrickTooLong(raw.length, MAX_BYTES));
        _text = raw;
        _setBy = msg.sender;
        emit TrickSet(msg.sender, raw);
    }

    /// @notice Empty, and set by the zero address, until someone sets one.
    function trick() external view returns (bytes memory text, address setBy) {
        return (_text, _setBy);
    }
}
