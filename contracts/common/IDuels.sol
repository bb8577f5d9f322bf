// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

/// @notice The types, events and errors of a game between two players for equal stakes.
interface IDuels {
    /// @dev From `FirstWon` on, a game is over. `Abandoned`: both players fell silent. `Cancelled`: nobody joined.
    enum Status {
        None,
        Waiting,
        Playing,
        FirstWon,
        SecondWon,
        Drawn,
        Abandoned,
        Cancelled
    }

    /// @dev What a game is to one player: they had or have a seat, or they may take one. The first two are for good.
    enum Relation {
        None,
        Finished,
        Unfinished,
        Invited,
        Open
    }

    // solhint-disable gas-struct-packing
    /// @dev Until someone joins, `second` is who is invited (zero for anyone), `since` is the time of creation and
    /// `deadline` is the expiry. Then `since` is the time of the join. A mark is what decides the game for that
    /// player, a move or a score; it shares the slot that every turn writes anyway.
    struct DuelDetails {
        address first;
        address second;
        uint88 stake;
        uint40 since;
        uint40 deadline;
        Status status;
        uint8 firstMark;
        uint8 secondMark;
    }
    // solhint-enable gas-struct-packing

    event Created(uint256 indexed id, address indexed first, address indexed invited, uint256 stake, uint256 expiry);
    event Joined(uint256 indexed id, address indexed second);
    event Ended(uint256 indexed id, Status status, bool timedOut);

    error NoSuchGame(uint256 id);
    error NotWaiting(uint256 id);
    error NotPlaying(uint256 id);
    error NotInvited(uint256 id, address invited);
    error OwnGame(uint256 id);
    error NotCreator(uint256 id);
    error NotAPlayer(uint256 id);
    error StakeNotMatched(uint256 sent, uint256 stake);
    error BadExpiry(uint256 expiry);
}
