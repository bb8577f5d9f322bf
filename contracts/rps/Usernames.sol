// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";

/// @notice Names are UTF-8 and need not be unique. Only the address says who a player is.
abstract contract Usernames {
    /// @dev Bytes, since nothing makes them valid UTF-8, and a bad `string` would break other players' decoders.
    struct Naming {
        address player;
        bytes username;
    }

    uint256 public constant MAX_USERNAME_BYTES = 32;

    mapping(address player => bytes) private _usernames;
    /// @dev Who chose a name, each time that anyone did. Nodes cap the blocks of a search for events, so finding names
    /// in those would take longer as the chain grew older.
    address[] private _namers;

    event Named(address indexed player, bytes username);

    error UsernameTooLong(uint256 length, uint256 maximum);

    function setUsername(bytes calldata username) external {
        require(username.length <= MAX_USERNAME_BYTES, UsernameTooLong(username.length, MAX_USERNAME_BYTES));
        _usernames[msg.sender] = username;
        _namers.push(msg.sender);
        emit Named(msg.sender, username);
    }

    /// @notice How many times a name has been chosen.
    function namingCount() external view returns (uint256) {
        return _namers.length;
    }

    /// @notice Who made up to `count` of those choices, from number `from` on, with the name that each has now.
    function namings(uint256 from, uint256 count) external view returns (Naming[] memory page) {
        page = new Naming[](Math.min(count, Math.saturatingSub(_namers.length, from)));
        for (uint256 i = 0; i < page.length; ++i) {
            address player = _namers[from + i];
            page[i] = Naming(player, _usernames[player]);
        }
    }

    function _usernameOf(address player) internal view returns (bytes memory) {
        return _usernames[player];
    }
}
