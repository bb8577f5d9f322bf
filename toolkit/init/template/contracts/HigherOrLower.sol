// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Commitments} from "sheepskin/contracts/common/Commitments.sol";
import {Deadlines} from "sheepskin/contracts/common/Deadlines.sol";
import {Proof, Proofs} from "sheepskin/contracts/common/Proofs.sol";

/// @notice One player hides a number from 1 to 100, and another has six guesses to find it. Each hint comes with a
/// proof, so the hider can neither lie nor change the number, and never has to show it.
contract HigherOrLower {
    enum Hint {
        Correct,
        Higher,
        Lower
    }

    struct Game {
        address hider;
        address seeker;
        address winner;
        /// @dev The guess that waits for an answer, or 0 on the seeker's turn.
        uint8 guess;
        uint8 guessesLeft;
        uint40 deadline;
        uint256 context;
        uint256 commitment;
    }

    uint8 public constant GUESSES = 6;
    uint256 public constant TURN_TIME = 1 hours;
    address public immutable VERIFIER;

    uint256 public gameCount;
    mapping(uint256 id => Game) public games;
    mapping(address hider => uint256) private _nonces;

    event Hidden(uint256 indexed id, address indexed hider, address indexed seeker);
    event Guessed(uint256 indexed id, uint8 guess);
    event Answered(uint256 indexed id, uint8 guess, Hint hint);
    event Won(uint256 indexed id, address indexed winner);

    error NoSeeker();
    error GameNotOpen(uint256 id);
    error NotYourTurn();
    error GuessOutOfRange(uint8 guess);

    constructor(address verifier) {
        VERIFIER = verifier;
    }

    /// @notice Starts a game, with a commitment made under `nextContext` of the caller.
    /// @param proof That the number is higher than 0, which also shows that the commitment hides a legal one.
    function hide(address seeker, uint256 commitment, Proof calldata proof) external returns (uint256 id) {
        require(seeker != address(0), NoSeeker());
        id = ++gameCount;
        Game storage game = games[id];
        (game.hider, game.seeker, game.guessesLeft) = (msg.sender, seeker, GUESSES);
        (game.context, game.commitment) = (nextContext(msg.sender), commitment);
        ++_nonces[msg.sender];
        _requireTrue(game, Hint.Higher, proof);
        game.deadline = Deadlines.fromNow(TURN_TIME);
        emit Hidden(id, msg.sender, seeker);
    }

    function guess(uint256 id, uint8 number) external {
        Game storage game = _requireTurn(id, false);
        require(number >= 1 && number <= 100, GuessOutOfRange(number));
        (game.guess, game.deadline) = (number, Deadlines.fromNow(TURN_TIME));
        --game.guessesLeft;
        emit Guessed(id, number);
    }

    function answer(uint256 id, Hint hint, Proof calldata proof) external {
        Game storage game = _requireTurn(id, true);
        _requireTrue(game, hint, proof);
        emit Answered(id, game.guess, hint);
        (game.guess, game.deadline) = (0, Deadlines.fromNow(TURN_TIME));
        if (hint == Hint.Correct) _end(id, game.seeker);
        else if (game.guessesLeft == 0) _end(id, game.hider);
    }

    /// @notice Whoever lets their turn run out loses, so a hider gains nothing by not answering. Anyone may call it.
    function enforceDeadline(uint256 id) external {
        Game storage game = _openGame(id);
        Deadlines.requirePassed(game.deadline);
        _end(id, game.guess == 0 ? game.hider : game.seeker);
    }

    /// @notice Names this chain, this contract and one game of one hider, so a commitment cannot be copied or replayed.
    function nextContext(address hider) public view returns (uint256) {
        return Commitments.playerContext(hider, _nonces[hider]);
    }

    /// @dev Every public signal but the hint comes from storage, so no proof fits another game or another guess.
    function _requireTrue(Game storage game, Hint hint, Proof calldata proof) private view {
        uint256[] memory signals = new uint256[](4);
        signals[0] = game.commitment;
        signals[1] = uint256(hint);
        signals[2] = game.context;
        signals[3] = game.guess;
        Proofs.requireValid(VERIFIER, proof, signals);
    }

    function _requireTurn(uint256 id, bool asHider) private view returns (Game storage game) {
        game = _openGame(id);
        require(asHider == (game.guess != 0) && msg.sender == (asHider ? game.hider : game.seeker), NotYourTurn());
        Deadlines.requireInTime(game.deadline);
    }

    function _openGame(uint256 id) private view returns (Game storage game) {
        game = games[id];
        require(game.hider != address(0) && game.winner == address(0), GameNotOpen(id));
    }

    function _end(uint256 id, address winner) private {
        games[id].winner = winner;
        emit Won(id, winner);
    }
}
