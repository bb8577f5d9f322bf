// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Commitments} from "../common/Commitments.sol";
import {Deadlines} from "../common/Deadlines.sol";
import {Duels} from "../common/Duels.sol";
import {Proof, Proofs} from "../common/Proofs.sol";
import {IHuntingTheWolf} from "./IHuntingTheWolf.sol";
import {WolfBoard} from "./WolfBoard.sol";

/// @notice A match of two games with roles swapped, for an optional stake. The wolf hides as one sheep of a flock and
/// proves each move without saying which; the shepherd scores the sheep that are alive when the wolf is shot. A game is
///
///     open, answer, then each round: kill, shoot (or pass), answer
///
/// The shepherd's move carries a link of their hash chain, the answer carries the wolf's, and the two shuffle the
/// flock. Whoever misses a deadline forfeits the match. It has no owner.
contract HuntingTheWolf is IHuntingTheWolf, Duels {
    uint256 public constant TURN_TIMEOUT = 600 seconds;

    /// @notice The verifier of the wolfKillSheep circuit.
    address public immutable KILL_VERIFIER;
    /// @notice The verifier of the shepherdKillSheep circuit.
    address public immutable SHOT_VERIFIER;

    mapping(uint256 id => Hunt) private _hunts;
    mapping(uint256 id => Seat[2]) private _seats;

    constructor(address killVerifier, address shotVerifier) {
        KILL_VERIFIER = killVerifier;
        SHOT_VERIFIER = shotVerifier;
    }

    /// @notice Opens a match for the ETH sent. Stay until `expiry`, or cancel: a join starts the clock.
    /// @param seat A wolf that is no sheep of the flock, or a chain that runs out, cannot move, and so forfeits.
    /// @param invited The only address that may join, or zero for anyone.
    function create(
        Setup calldata setup,
        Seat calldata seat,
        address invited,
        uint40 expiry
    ) external payable returns (uint256 id) {
        require(
            setup.rows <= WolfBoard.SIDE &&
                setup.columns <= WolfBoard.SIDE &&
                setup.sheep >= 2 &&
                setup.sheep <= setup.rows * setup.columns &&
                setup.firstWolf <= 1,
            BadSetup(setup)
        );
        id = _create(invited, expiry);
        Hunt storage hunt = _hunts[id];
        (hunt.rows, hunt.columns, hunt.sheep) = (setup.rows, setup.columns, setup.sheep);
        hunt.wolfSeat = setup.firstWolf;
        _newFlock(hunt);
        emit FieldChosen(id, setup);
        _sit(id, 0, seat);
    }

    /// @notice Takes the second seat. Send the stake; any more is credited back.
    /// @param setup The one that the caller chose their wolf for, in case a reorg has given `id` to another match.
    function join(uint256 id, Setup calldata setup, Seat calldata seat) external payable {
        _join(id, TURN_TIMEOUT);
        Hunt storage hunt = _hunts[id];
        require(
            setup.rows == hunt.rows &&
                setup.columns == hunt.columns &&
                setup.sheep == hunt.sheep &&
                setup.firstWolf == hunt.wolfSeat,
            OtherSetup(id)
        );
        _sit(id, 1, seat);
    }

    /// @notice The shepherd starts a game with their link for its first shuffle.
    function open(uint256 id, bytes32 link) external {
        (, Hunt storage hunt) = _takeTurn(id);
        require(hunt.phase == Phase.Opening, WrongPhase(id, hunt.phase));
        _moveShepherd(id, hunt, 0, link);
    }

    /// @notice The shepherd shoots `target`, or passes with 0. After a round without a kill there is no passing, so a
    /// sheep dies in every round and every game ends.
    function shoot(uint256 id, uint256 target, bytes32 link) external {
        (, Hunt storage hunt) = _takeTurn(id);
        Phase phase = hunt.phase;
        require(phase == Phase.Shot || phase == Phase.ForcedShot, WrongPhase(id, phase));
        if (target == 0) require(phase == Phase.Shot, MustShoot(id));
        else _requireAlive(hunt, target);
        _moveShepherd(id, hunt, uint8(target), link);
    }

    /// @notice `answer` and the next round's `kill` in one transaction. The kill is proved on the shuffled board,
    /// which the wolf can work out once the shepherd's link is known.
    function answerAndKill(uint256 id, Answer calldata reply, uint256 victim, Proof calldata proof) external {
        answer(id, reply);
        kill(id, victim, proof);
    }

    function getMatch(
        uint256 id
    ) external view returns (DuelDetails memory duel, Hunt memory hunt, Seat[2] memory seats) {
        return (_details(id), _hunts[id], _seats[id]);
    }

    /// @notice The wolf proves whether the shot, if there was one, hit it, and gives its link for the shuffle.
    function answer(uint256 id, Answer calldata reply) public {
        (Duel storage duel, Hunt storage hunt) = _takeTurn(id);
        require(hunt.phase == Phase.Answer, WrongPhase(id, hunt.phase));
        _revealLink(id, hunt.wolfSeat, hunt.game, reply.link);

        uint256 target = hunt.target;
        bool wasWolf = target != 0 && reply.wasWolf;
        if (target != 0) {
            uint256[] memory signals = _signals(id, hunt, 2);
            (signals[0], signals[1]) = (target, wasWolf ? 1 : 0);
            Proofs.requireValid(SHOT_VERIFIER, reply.proof, signals);
            _bury(hunt, target);
            hunt.target = 0;
        }
        emit WolfAnswered(id, wasWolf, reply.link);

        if (wasWolf) _endGame(id, duel, hunt, hunt.livingCount);
        else if (hunt.livingCount == 1) _endGame(id, duel, hunt, 0);
        else _shuffle(id, hunt, reply.link);
    }

    /// @notice The wolf kills a neighbour, or proves with `victim` 0 that it has no live one.
    function kill(uint256 id, uint256 victim, Proof calldata proof) public {
        (Duel storage duel, Hunt storage hunt) = _takeTurn(id);
        require(hunt.phase == Phase.Kill, WrongPhase(id, hunt.phase));
        if (victim != 0) _requireAlive(hunt, victim);
        uint256[] memory signals = _signals(id, hunt, 1);
        signals[0] = victim;
        Proofs.requireValid(KILL_VERIFIER, proof, signals);

        if (victim != 0) _bury(hunt, victim);
        emit WolfKilled(id, victim);
        if (hunt.livingCount == 1) _endGame(id, duel, hunt, 0);
        else hunt.phase = victim == 0 ? Phase.ForcedShot : Phase.Shot;
    }

    /// @dev Whoever was to move forfeits.
    function _statusAtTimeout(uint256 id, Duel storage) internal view override returns (Status) {
        return _seatToMove(_hunts[id]) == 0 ? Status.SecondWon : Status.FirstWon;
    }

    function _scatter(Hunt storage hunt, bytes32 seed) internal view virtual returns (uint256[2] memory) {
        return WolfBoard.shuffle(hunt.rows, hunt.columns, hunt.living, hunt.corpses, seed);
    }

    function _sit(uint256 id, uint256 index, Seat calldata seat) private {
        // Two clients of one player may race for a context. The loser's commitment could never be proved.
        require(seat.context == _useContext(), StaleContext(seat.context));
        Commitments.requireInField(seat.commitment);
        _seats[id][index] = seat;
        emit Committed(id, msg.sender, seat);
    }

    /// @dev Checks that it is the caller's turn, and winds the clock for the turn after it.
    function _takeTurn(uint256 id) private returns (Duel storage duel, Hunt storage hunt) {
        uint256 seat;
        (duel, seat) = _inPlay(id);
        hunt = _hunts[id];
        require(seat == _seatToMove(hunt), NotYourTurn(id));
        duel.deadline = Deadlines.fromNow(TURN_TIMEOUT);
    }

    function _moveShepherd(uint256 id, Hunt storage hunt, uint8 target, bytes32 link) private {
        _revealLink(id, 1 - hunt.wolfSeat, hunt.game, link);
        (hunt.target, hunt.phase) = (target, Phase.Answer);
        emit ShepherdMoved(id, target, link);
    }

    function _revealLink(uint256 id, uint256 index, uint256 game, bytes32 link) private {
        Seat storage seat = _seats[id][index];
        require(keccak256(abi.encode(seat.context, game, link)) == seat.chains[game], WrongLink(link));
        seat.chains[game] = link;
    }

    function _shuffle(uint256 id, Hunt storage hunt, bytes32 wolfLink) private {
        bytes32 seed = keccak256(abi.encode(_seats[id][1 - hunt.wolfSeat].chains[hunt.game], wolfLink));
        uint256[2] memory board = _scatter(hunt, seed);
        hunt.board = board;
        (hunt.round, hunt.phase) = (hunt.round + 1, Phase.Kill);
        emit Shuffled(id, board);
    }

    function _bury(Hunt storage hunt, uint256 sheep) private {
        uint256 cell = WolfBoard.remove(hunt.board, sheep);
        hunt.corpses |= uint64(1 << cell);
        hunt.living &= ~uint64(1 << (sheep - 1));
        --hunt.livingCount;
    }

    /// @dev The score is the shepherd's mark. After the second game, the higher mark wins the match.
    function _endGame(uint256 id, Duel storage duel, Hunt storage hunt, uint8 score) private {
        bool firstWasShepherd = hunt.wolfSeat == 1;
        if (firstWasShepherd) duel.firstMark = score;
        else duel.secondMark = score;
        emit Scored(id, _addressOf(firstWasShepherd ? duel.first : duel.second), score);

        if (hunt.game == 0) {
            (hunt.game, hunt.round, hunt.phase, hunt.wolfSeat) = (1, 0, Phase.Opening, 1 - hunt.wolfSeat);
            _newFlock(hunt);
            return;
        }
        hunt.phase = Phase.Over;
        if (duel.firstMark == duel.secondMark) _end(id, duel, Status.Drawn, false);
        else _end(id, duel, duel.firstMark > duel.secondMark ? Status.FirstWon : Status.SecondWon, false);
    }

    /// @dev The board is left as it is. It means nothing in round 0, and the first shuffle overwrites it.
    function _newFlock(Hunt storage hunt) private {
        (hunt.livingCount, hunt.living, hunt.corpses) = (hunt.sheep, uint64((1 << uint256(hunt.sheep)) - 1), 0);
    }

    /// @dev Both circuits take the same public inputs. The caller fills in the `outputs` that come before them.
    function _signals(uint256 id, Hunt storage hunt, uint256 outputs) private view returns (uint256[] memory signals) {
        Seat storage wolf = _seats[id][hunt.wolfSeat];
        signals = new uint256[](outputs + 4);
        signals[outputs] = wolf.context;
        signals[outputs + 1] = wolf.commitment;
        signals[outputs + 2] = hunt.board[0];
        signals[outputs + 3] = hunt.board[1];
    }

    function _seatToMove(Hunt storage hunt) private view returns (uint256) {
        Phase phase = hunt.phase;
        return phase == Phase.Answer || phase == Phase.Kill ? hunt.wolfSeat : 1 - hunt.wolfSeat;
    }

    function _requireAlive(Hunt storage hunt, uint256 sheep) private view {
        require((uint256(hunt.living) >> (sheep - 1)) & 1 == 1, NotAlive(sheep));
    }
}
