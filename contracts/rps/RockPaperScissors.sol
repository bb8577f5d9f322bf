// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Commitments} from "../common/Commitments.sol";
import {Deadlines} from "../common/Deadlines.sol";
import {Duels} from "../common/Duels.sol";
import {IPoseidon} from "../common/IPoseidon.sol";
import {Proof, Proofs} from "../common/Proofs.sol";
import {IRockPaperScissors} from "./IRockPaperScissors.sol";
import {Usernames} from "./Usernames.sol";

/// @notice Rock-paper-scissors for ETH. Each player commits to a move under `nextContext(player)`, with a proof that
/// the commitment hides a legal move and is their own; then each opens it. It has no owner.
contract RockPaperScissors is IRockPaperScissors, Duels, Usernames {
    uint256 public constant BET_MIN = 0.001 ether;
    uint256 public constant REVEAL_TIMEOUT = 600 seconds;

    /// @notice The verifier of the rpsCommit circuit.
    address public immutable VERIFIER;
    IPoseidon public immutable POSEIDON;

    mapping(uint256 id => uint256[2]) private _commitments;
    /// @dev A second seeker takes the first one's seat, so at most one game a stake is ever waiting for a match.
    mapping(uint256 stake => uint256 id) private _lastSought;

    constructor(address verifier, IPoseidon poseidon) {
        VERIFIER = verifier;
        POSEIDON = poseidon;
    }

    /// @notice Opens a game for the ETH sent. Stay until `expiry`, or cancel: a join starts your reveal clock.
    /// @param invited The only address that may join, or zero for anyone.
    function create(
        uint256 commitment,
        Proof calldata proof,
        address invited,
        uint40 expiry
    ) public payable returns (uint256 id) {
        require(msg.value >= BET_MIN, BetTooSmall(msg.value, BET_MIN));
        id = _create(invited, expiry);
        _commit(id, 0, commitment, proof);
    }

    /// @notice Takes the second seat. Send the stake; any more is credited back.
    function join(uint256 id, uint256 commitment, Proof calldata proof) public payable {
        _join(id, REVEAL_TIMEOUT);
        _commit(id, 1, commitment, proof);
    }

    /// @notice Joins whoever seeks a match for exactly the ETH sent, or else waits for one until `expiry`.
    function findMatch(uint256 commitment, Proof calldata proof, uint40 expiry) external payable returns (uint256 id) {
        id = seekingMatch(msg.value);
        if (id == 0) {
            id = create(commitment, proof, address(0), expiry);
            _lastSought[msg.value] = id;
        } else {
            join(id, commitment, proof);
        }
    }

    /// @notice Opens the caller's commitment. The second reveal settles the game.
    /// @param context The one that the commitment was proved under. Poseidon binds it as it does the move, so no other
    /// opens the commitment, and the contract is spared a storage slot.
    function reveal(uint256 id, uint256 context, uint256 move, uint256 salt) external {
        (Duel storage duel, uint256 seat) = _inPlay(id);
        (uint8 first, uint8 second) = (duel.firstMark, duel.secondMark);
        require((seat == 0 ? first : second) == 0, AlreadyRevealed(id));
        require(move >= 1 && move <= 3, IllegalMove(move));
        Commitments.requireInField(context);
        Commitments.requireOpens(POSEIDON, _commitments[id][seat], context, move, salt);

        if (seat == 0) duel.firstMark = first = uint8(move);
        else duel.secondMark = second = uint8(move);
        emit Revealed(id, msg.sender, move);

        if (first == 0 || second == 0) duel.deadline = Deadlines.fromNow(REVEAL_TIMEOUT);
        else _end(id, duel, _outcome(first, second), false);
    }

    function getGameDetails(uint256 id) external view returns (GameDetails memory) {
        DuelDetails memory duel = _details(id);
        return GameDetails(duel, _commitments[id], [_usernameOf(duel.first), _usernameOf(duel.second)]);
    }

    function getPlayerDetails(address player) external view returns (bytes memory username, Record memory record) {
        return (_usernameOf(player), recordOf(player));
    }

    /// @notice The ETH that is at stake in a game now.
    function getPot(uint256 id) external view returns (uint256) {
        Duel storage duel = _duel(id);
        if (duel.status == Status.Waiting) return duel.stake;
        return duel.status == Status.Playing ? 2 * uint256(duel.stake) : 0;
    }

    /// @notice 1 for the creator, 2 for the joiner, and 0 for anyone else.
    function whoAmI(uint256 id) external view returns (uint256) {
        Duel storage duel = _duel(id);
        uint32 caller = _numberOf(msg.sender);
        if (caller == duel.first) return 1;
        return caller == duel.second && bothPlayed(id) ? 2 : 0;
    }

    function bothRevealed(uint256 id) external view returns (bool) {
        Duel storage duel = _duel(id);
        return duel.firstMark != 0 && duel.secondMark != 0;
    }

    /// @notice Seconds left to reveal: all of `REVEAL_TIMEOUT` before the clock starts, and 0 once the game is over.
    function revealTimeLeft(uint256 id) external view returns (uint256) {
        Duel storage duel = _duel(id);
        if (duel.status == Status.Waiting) return REVEAL_TIMEOUT;
        return duel.status == Status.Playing ? Deadlines.timeLeft(duel.deadline) : 0;
    }

    function bothPlayed(uint256 id) public view returns (bool) {
        Status status = _duel(id).status;
        return status != Status.Waiting && status != Status.Cancelled;
    }

    /// @notice The game that `findMatch` would join for this stake, or 0.
    function seekingMatch(uint256 stake) public view returns (uint256 id) {
        id = _lastSought[stake];
        if (id == 0) return 0;
        Duel storage duel = _duel(id);
        if (duel.status != Status.Waiting || Deadlines.hasPassed(duel.deadline)) return 0;
    }

    /// @dev Whoever has not revealed loses. If neither has, both are refunded.
    function _statusAtTimeout(uint256, Duel storage duel) internal view override returns (Status) {
        if (duel.firstMark != 0) return Status.FirstWon;
        return duel.secondMark != 0 ? Status.SecondWon : Status.Abandoned;
    }

    function _commit(uint256 id, uint256 seat, uint256 commitment, Proof calldata proof) private {
        uint256[] memory signals = new uint256[](2);
        (signals[0], signals[1]) = (commitment, _useContext());
        Proofs.requireValid(VERIFIER, proof, signals);
        _commitments[id][seat] = commitment;
        emit Committed(id, msg.sender, commitment);
    }

    /// @dev Each move beats the one before it, and rock beats scissors.
    function _outcome(uint256 first, uint256 second) private pure returns (Status) {
        if (first == second) return Status.Drawn;
        return first == (second % 3) + 1 ? Status.FirstWon : Status.SecondWon;
    }
}
