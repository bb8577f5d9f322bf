// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {Credits} from "./Credits.sol";
import {Deadlines} from "./Deadlines.sol";
import {IDuels} from "./IDuels.sol";
import {Players} from "./Players.sol";

/// @notice The seats, stakes and clock of two-player games. A game that is not over always has a deadline that ends
/// it, and each game's stakes are credited exactly once, in `_end`.
abstract contract Duels is IDuels, Credits, Players {
    // solhint-disable gas-struct-packing
    /// @dev A `DuelDetails` in one slot, with players by their numbers.
    struct Duel {
        uint32 first;
        uint32 second;
        uint88 stake;
        uint40 since;
        uint40 deadline;
        Status status;
        uint8 firstMark;
        uint8 secondMark;
    }
    // solhint-enable gas-struct-packing

    /// @notice The longest that a game may wait for its second player. It bounds a search for games to join.
    uint256 public constant LONGEST_WAIT = 7 days;

    /// @notice Games are numbered from 1 to this.
    uint256 public gameCount;

    mapping(uint256 id => Duel) private _duels;

    /// @notice The creator takes their stake back, which is possible only until someone joins.
    function cancel(uint256 id) external {
        Duel storage duel = _duel(id);
        require(duel.status == Status.Waiting, NotWaiting(id));
        require(_numberOf(msg.sender) == duel.first, NotCreator(id));
        _end(id, duel, Status.Cancelled, false);
    }

    /// @notice Ends a game whose deadline has passed. Anyone may call it.
    function claimTimeout(uint256 id) external {
        Duel storage duel = _duel(id);
        Status status = duel.status;
        require(status == Status.Waiting || status == Status.Playing, NotPlaying(id));
        Deadlines.requirePassed(duel.deadline);
        _end(id, duel, status == Status.Waiting ? Status.Cancelled : _statusAtTimeout(id, duel), true);
    }

    /// @notice What each of up to `count` games, from id `from` on, is to `player`: one `Relation` a byte. Reading
    /// this costs a client nothing, whereas a stored list of each player's games would cost gas in every game.
    function relationsOf(address player, uint256 from, uint256 count) external view returns (bytes memory relations) {
        uint32 number = _numberOf(player);
        relations = new bytes(Math.min(count, Math.saturatingSub(gameCount + 1, from)));
        for (uint256 i = 0; i < relations.length; ++i) {
            relations[i] = bytes1(uint8(_relation(_duels[from + i], number)));
        }
    }

    /// @notice An id such that neither that game nor any before it can be joined. It may be 0.
    function lastLapsed() external view returns (uint256 id) {
        // A game is created no later than its `since`, and no earlier than those before it.
        for (uint256 recent = gameCount + 1; recent - id > 1; ) {
            uint256 middle = (id + recent) / 2;
            if (Deadlines.hasPassed(_duels[middle].since + LONGEST_WAIT)) id = middle;
            else recent = middle;
        }
    }

    /// @dev Seats the caller in a new game, for all the ETH that they sent.
    function _create(address invited, uint40 expiry) internal returns (uint256 id) {
        require(!Deadlines.hasPassed(expiry) && expiry <= block.timestamp + LONGEST_WAIT, BadExpiry(expiry));
        id = ++gameCount;
        require(invited != msg.sender, OwnGame(id));
        _duels[id] = Duel({
            first: _enrol(msg.sender),
            second: invited == address(0) ? 0 : _enrol(invited),
            stake: SafeCast.toUint88(msg.value),
            since: uint40(block.timestamp),
            deadline: expiry,
            status: Status.Waiting,
            firstMark: 0,
            secondMark: 0
        });
        emit Created(id, msg.sender, invited, msg.value, expiry);
    }

    /// @dev Gives the caller the second seat, credits what they sent above the stake, and starts the clock.
    function _join(uint256 id, uint256 timeAllowed) internal {
        Duel storage duel = _duel(id);
        require(duel.status == Status.Waiting, NotWaiting(id));
        Deadlines.requireInTime(duel.deadline);
        (uint32 joiner, uint32 invited, uint256 stake) = (_enrol(msg.sender), duel.second, duel.stake);
        require(joiner != duel.first, OwnGame(id));
        if (invited != 0 && invited != joiner) revert NotInvited(id, _addressOf(invited));
        require(msg.value >= stake, StakeNotMatched(msg.value, stake));

        uint40 deadline = Deadlines.fromNow(timeAllowed);
        duel.second = joiner;
        duel.since = uint40(block.timestamp);
        duel.deadline = deadline;
        duel.status = Status.Playing;
        emit Joined(id, msg.sender);
        if (msg.value > stake) _credit(msg.sender, msg.value - stake);
    }

    /// @dev The caller must have checked that the game is not over.
    function _end(uint256 id, Duel storage duel, Status status, bool timedOut) internal {
        duel.status = status;
        emit Ended(id, status, timedOut);
        (address first, uint88 stake) = (_addressOf(duel.first), duel.stake);
        if (status == Status.Cancelled) return _refund(first, stake, status);
        address second = _addressOf(duel.second);
        if (status == Status.FirstWon) return _award(first, second, stake);
        if (status == Status.SecondWon) return _award(second, first, stake);
        _refund(first, stake, status);
        _refund(second, stake, status);
    }

    /// @dev How a game in play ends when its deadline passes.
    function _statusAtTimeout(uint256 id, Duel storage duel) internal view virtual returns (Status);

    function _duel(uint256 id) internal view returns (Duel storage duel) {
        duel = _duels[id];
        require(duel.status != Status.None, NoSuchGame(id));
    }

    function _details(uint256 id) internal view returns (DuelDetails memory) {
        Duel memory duel = _duel(id);
        return
            DuelDetails({
                first: _addressOf(duel.first),
                second: _addressOf(duel.second),
                stake: duel.stake,
                since: duel.since,
                deadline: duel.deadline,
                status: duel.status,
                firstMark: duel.firstMark,
                secondMark: duel.secondMark
            });
    }

    /// @dev A game in which the caller may move now, and their seat in it: 0 for the creator, 1 for the joiner.
    function _inPlay(uint256 id) internal view returns (Duel storage duel, uint256 seat) {
        duel = _duel(id);
        require(duel.status == Status.Playing, NotPlaying(id));
        Deadlines.requireInTime(duel.deadline);
        uint32 caller = _numberOf(msg.sender);
        if (caller == duel.second) return (duel, 1);
        require(caller == duel.first, NotAPlayer(id));
    }

    function _award(address winner, address loser, uint88 stake) private {
        _recordWin(winner, loser, stake);
        _credit(winner, 2 * uint256(stake));
    }

    function _refund(address player, uint88 stake, Status status) private {
        if (status == Status.Drawn) _recordDraw(player);
        else _recordRefund(player);
        _credit(player, stake);
    }

    function _relation(Duel storage duel, uint32 player) private view returns (Relation) {
        (Status status, uint32 first, uint32 second) = (duel.status, duel.first, duel.second);
        if (status == Status.None) return Relation.None;
        if (player == first) return status > Status.Playing ? Relation.Finished : Relation.Unfinished;
        if (status == Status.Waiting) {
            if (Deadlines.hasPassed(duel.deadline)) return Relation.None;
            if (second == 0) return Relation.Open;
            return player == second ? Relation.Invited : Relation.None;
        }
        if (player != second || status == Status.Cancelled) return Relation.None;
        return status == Status.Playing ? Relation.Unfinished : Relation.Finished;
    }
}
