// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {Deadlines} from "../common/Deadlines.sol";
import {Seeds} from "../common/keeper/Seeds.sol";
import {Proof, Proofs} from "../common/Proofs.sol";
import {Bankroll} from "./Bankroll.sol";

/// @notice Proved chance. A wager (a flip, a spin or a hand) asks the house for one value at a time, and the house
/// answers with a proof. Answering knows no game and costs the same whatever was bet; settling is a separate step.
/// @dev Open wagers sit in a fixed number of reused seats. That bounds what the keeper can be asked at once, lets it
/// read all of its work in one call, and spares each bet the price of fresh storage.
abstract contract Wagers is Bankroll {
    enum Game {
        Doubler,
        Roulette,
        Blackjack
    }

    struct Wager {
        /// @dev In roulette, whoever spun the wheel.
        address player;
        uint88 stake;
        Game game;
        /// @dev Zero once the wager is closed.
        uint40 openedInBlock;
        /// @dev Zero once the request is answered.
        uint40 requestBlock;
        /// @dev The house's while a request is open, and then the player's.
        uint40 deadline;
        uint72 fee;
        /// @dev The low bits of the latest answer.
        uint64 chance;
    }

    uint256 public constant SEATS = 128;
    /// @notice The house must answer within this time, and within 256 blocks.
    uint256 public constant ANSWER_TIME = 30 minutes;
    uint256 public constant TURN_TIME = 10 minutes;
    /// @notice The keeper's gas that each request prepays, and that each wager prepays for its settlement.
    uint256 public constant ANSWER_GAS = 280_000;
    uint256 public constant SETTLE_GAS = 100_000;

    /// @dev The wheel has a seat of its own, so that nothing can block a spin.
    uint256 internal constant WHEEL_SEAT = 0;
    bytes32 private constant PURPOSE = keccak256("sheepskin.house");

    address public immutable VERIFIER;

    Wager[SEATS] private _wagers;
    /// @dev A bit for each seat. The one above them is always set, as a slot that returns to zero is dear to refill.
    uint256 private _taken = 1 << SEATS;

    event WagerOpened(uint256 indexed id, address indexed player, Game game, uint256 stake);
    event Answered(uint256 indexed id, uint256 value);
    event AnswerMissed(uint256 indexed id);
    /// @param payout All that the wager returned, stakes included; in roulette, to all players together.
    event WagerSettled(uint256 indexed id, uint256 payout);

    error WagerNotOpen(uint256 id);
    error HouseFull();
    error AlreadyAnswered(uint256 id);
    error AnswerTooLate(uint256 id);
    error AnswerPending(uint256 id);

    constructor(address verifier) {
        VERIFIER = verifier;
        // The deployer pays for the wheel's two fresh slots, and not the first spin.
        _wagers[WHEEL_SEAT].game = Game.Roulette;
        _wagers[WHEEL_SEAT].deadline = 1;
    }

    /// @notice Answers the wager's open request, and earns its fee.
    function answer(uint256 id, uint256 value, Proof calldata proof) external onlyKeeper {
        Wager storage wager = _wagerOf(id);
        require(wager.requestBlock != 0, AlreadyAnswered(id));
        require(!_isMissed(wager), AnswerTooLate(id));

        uint256[] memory signals = new uint256[](3);
        signals[0] = value;
        signals[1] = secretCommitment();
        // A wager's requests are all in different blocks, so each has its own seed.
        signals[2] = Seeds.derive(PURPOSE, id, wager.requestBlock);
        Proofs.requireValid(VERIFIER, proof, signals);

        _credit(msg.sender, wager.fee);
        wager.requestBlock = 0;
        wager.deadline = Deadlines.fromNow(TURN_TIME);
        wager.fee = 0;
        wager.chance = uint64(value);
        emit Answered(id, value);
    }

    /// @dev Opens a wager in the lowest free seat after the wheel's, and makes its first request.
    function _open(Game game, address player, uint256 stake, uint256 fee) internal returns (uint256 id) {
        uint256 taken = _taken | (1 << WHEEL_SEAT);
        uint256 seat = Math.log2(~taken & (taken + 1));
        require(seat < SEATS, HouseFull());
        return _seat(seat, game, player, stake, fee);
    }

    /// @dev The seat must be free, and the stake must have been accepted.
    function _seat(uint256 seat, Game game, address player, uint256 stake, uint256 fee) internal returns (uint256 id) {
        _taken |= 1 << seat;
        Wager storage wager = _wagers[seat];
        wager.player = player;
        wager.stake = uint88(stake);
        wager.game = game;
        wager.openedInBlock = SafeCast.toUint40(block.number);
        _request(wager, fee);
        id = _idOf(seat);
        emit WagerOpened(id, player, game, stake);
    }

    /// @dev The wager's last request, if any, must have been answered.
    function _request(Wager storage wager, uint256 fee) internal {
        wager.requestBlock = SafeCast.toUint40(block.number);
        wager.deadline = Deadlines.fromNow(ANSWER_TIME);
        wager.fee = SafeCast.toUint72(fee);
    }

    /// @dev Frees the seat of a wager whose request has been answered or missed, and reverts for any other. After a
    /// miss the fee goes back and new bets stop, and the caller must pay the best outcome that was still possible.
    function _close(uint256 id, Wager storage wager) internal returns (bool missed) {
        missed = wager.requestBlock != 0;
        if (missed) {
            require(_isMissed(wager), AnswerPending(id));
            emit AnswerMissed(id);
            _pause();
            _credit(wager.player, wager.fee);
        }
        wager.openedInBlock = 0;
        _taken &= ~(1 << (id % SEATS));
    }

    /// @dev Pays out a closed wager of one player.
    function _pay(uint256 id, Wager storage wager, uint256 multiple, uint256 payout) internal {
        _release(wager.stake * multiple, payout);
        _credit(wager.player, payout);
        emit WagerSettled(id, payout);
    }

    function _wagerOf(uint256 id) internal view returns (Wager storage wager) {
        wager = _wagers[id % SEATS];
        require(wager.openedInBlock != 0 && wager.openedInBlock == id / SEATS, WagerNotOpen(id));
    }

    function _isTaken(uint256 seat) internal view returns (bool) {
        return (_taken >> seat) & 1 == 1;
    }

    /// @dev No wager closes in the block that opened it, so ids never repeat. An id also tells where its events start.
    function _idOf(uint256 seat) internal view returns (uint256) {
        return _wagers[seat].openedInBlock * SEATS + seat;
    }

    function _isMissed(Wager storage wager) internal view returns (bool) {
        return wager.requestBlock != 0 && (Deadlines.hasPassed(wager.deadline) || Seeds.hasLapsed(wager.requestBlock));
    }

    /// @dev The latest answer, stretched to 256 bits. Games read their outcomes from its lowest digits.
    function _entropy(Wager storage wager) internal view returns (uint256) {
        return uint256(keccak256(abi.encode(wager.chance)));
    }
}
