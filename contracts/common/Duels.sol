// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {Credits} from "./Credits.sol";
import {Deadlines} from "./Deadlines.sol";
import {IDuels} from "./IDuels.sol";
import {PlayerContexts} from "./PlayerContexts.sol";

/// @notice The seats, stakes and clock of two-player games. A game that is not over always has a deadline that ends
/// it, and each game's stakes are credited exactly once, in `_end`.
abstract contract Duels is IDuels, Credits, PlayerContexts {
    /// @notice Games are numbered from 1 to this.
    uint256 public gameCount;

    mapping(uint256 id => Duel) private _duels;

    /// @notice The creator takes their stake back, which is possible only until someone joins.
    function cancel(uint256 id) external {
        Duel storage duel = _duel(id);
        require(duel.status == Status.Waiting, NotWaiting(id));
        require(msg.sender == duel.first, NotCreator(id));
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
        relations = new bytes(Math.min(count, Math.saturatingSub(gameCount + 1, from)));
        for (uint256 i = 0; i < relations.length; ++i) {
            relations[i] = bytes1(uint8(_relation(_duels[from + i], player)));
        }
    }

    /// @dev Seats the caller in a new game, for all the ETH that they sent.
    function _create(address invited, uint40 expiry) internal returns (uint256 id) {
        require(!Deadlines.hasPassed(expiry), BadExpiry(expiry));
        id = ++gameCount;
        require(invited != msg.sender, OwnGame(id));
        _duels[id] = Duel(msg.sender, SafeCast.toUint96(msg.value), invited, expiry, Status.Waiting, 0, 0);
        emit Created(id, msg.sender, invited, msg.value, expiry);
    }

    /// @dev Gives the caller the second seat, credits what they sent above the stake, and starts the clock.
    function _join(uint256 id, uint256 timeAllowed) internal {
        Duel storage duel = _duel(id);
        require(duel.status == Status.Waiting, NotWaiting(id));
        Deadlines.requireInTime(duel.deadline);
        (address first, uint256 stake, address invited) = (duel.first, duel.stake, duel.second);
        require(msg.sender != first, OwnGame(id));
        require(invited == address(0) || invited == msg.sender, NotInvited(id, invited));
        require(msg.value >= stake, StakeNotMatched(msg.value, stake));

        uint40 deadline = Deadlines.fromNow(timeAllowed);
        duel.second = msg.sender;
        duel.deadline = deadline;
        duel.status = Status.Playing;
        emit Joined(id, msg.sender);
        _credit(msg.sender, msg.value - stake);
    }

    /// @dev The caller must have checked that the game is not over.
    function _end(uint256 id, Duel storage duel, Status status, bool timedOut) internal virtual {
        duel.status = status;
        emit Ended(id, status, timedOut);
        uint256 stake = duel.stake;
        if (status == Status.FirstWon || status == Status.SecondWon) {
            _credit(status == Status.FirstWon ? duel.first : duel.second, 2 * stake);
        } else {
            _credit(duel.first, stake);
            if (status != Status.Cancelled) _credit(duel.second, stake);
        }
    }

    /// @dev How a game in play ends when its deadline passes.
    function _statusAtTimeout(uint256 id, Duel storage duel) internal view virtual returns (Status);

    function _duel(uint256 id) internal view returns (Duel storage duel) {
        duel = _duels[id];
        require(duel.status != Status.None, NoSuchGame(id));
    }

    /// @dev A game in which the caller may move now, and their seat in it: 0 for the creator, 1 for the joiner.
    function _inPlay(uint256 id) internal view returns (Duel storage duel, uint256 seat) {
        duel = _duel(id);
        require(duel.status == Status.Playing, NotPlaying(id));
        Deadlines.requireInTime(duel.deadline);
        if (msg.sender == duel.second) return (duel, 1);
        require(msg.sender == duel.first, NotAPlayer(id));
    }

    function _relation(Duel storage duel, address player) private view returns (Relation) {
        Status status = duel.status;
        if (player == duel.first) return status > Status.Playing ? Relation.Finished : Relation.Unfinished;
        if (status == Status.Waiting) {
            if (Deadlines.hasPassed(duel.deadline)) return Relation.None;
            if (duel.second == address(0)) return Relation.Open;
            return player == duel.second ? Relation.Invited : Relation.None;
        }
        if (player != duel.second || status == Status.Cancelled) return Relation.None;
        return status == Status.Playing ? Relation.Unfinished : Relation.Finished;
    }
}
