// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Deadlines} from "../common/Deadlines.sol";
import {BlackjackRules} from "./BlackjackRules.sol";
import {Wagers} from "./Wagers.sol";

/// @notice A hand is a wager that makes one request for the deal and one for each move.
/// @dev A stored hand is as it was when its last move was made. The answer is applied when the hand is next used, so
/// that answering knows nothing of the game.
abstract contract Blackjack is Wagers {
    using BlackjackRules for BlackjackRules.Hand;

    BlackjackRules.Hand[SEATS] private _hands;

    event Moved(uint256 indexed id, BlackjackRules.Move move);
    event Insured(uint256 indexed id);
    event Forfeited(uint256 indexed id);

    error NotYourHand(uint256 id);
    error HandOver(uint256 id);
    error StaleMove(uint256 movesSeen, uint256 moves);
    error MoveNotAllowed(BlackjackRules.Move move);
    error InsuranceNotOffered();

    /// @notice Starts a hand. Send the bet, and the fee for `ANSWER_GAS + SETTLE_GAS`.
    function deal(uint256 bet) external payable returns (uint256 id) {
        _acceptBet(bet, BlackjackRules.MULTIPLE, largestBet(BlackjackRules.MULTIPLE));
        return _open(Game.Blackjack, msg.sender, bet, _takeFeeBeside(bet, ANSWER_GAS + SETTLE_GAS));
    }

    /// @notice Send the fee for `ANSWER_GAS`, and the bet again to double or split.
    /// @param movesSeen How many moves the player has made so far. A move that is sent twice is then made once.
    function play(uint256 id, uint256 movesSeen, BlackjackRules.Move move) external payable {
        (Wager storage wager, BlackjackRules.Hand memory hand) = _turn(id);
        require(movesSeen == hand.moves, StaleMove(movesSeen, hand.moves));
        require(hand.allows(move), MoveNotAllowed(move));
        hand.lastMove = move;
        ++hand.moves;
        _hands[id % SEATS] = hand;

        bool raises = move == BlackjackRules.Move.Double || move == BlackjackRules.Move.Split;
        if (raises) _deposit(wager.stake);
        _request(wager, _takeFeeBeside(raises ? wager.stake : 0, ANSWER_GAS));
        emit Moved(id, move);
    }

    /// @notice Bets that the dealer's ace makes a natural, before any move. Send half the bet, rounded down.
    function insure(uint256 id) external payable {
        (Wager storage wager, BlackjackRules.Hand memory hand) = _turn(id);
        require(hand.allowsInsurance(), InsuranceNotOffered());
        // The answer to the deal is still to be applied to what is stored.
        hand = _stored(id);
        hand.insured = true;
        _hands[id % SEATS] = hand;
        _takeFeeBeside(wager.stake / 2, 0);
        _deposit(wager.stake / 2);
        emit Insured(id);
    }

    function _settleHand(uint256 id, Wager storage wager) internal {
        uint256 payout;
        if (_close(id, wager)) {
            payout = _stored(id).bestPayout(wager.stake);
        } else {
            bool over;
            (, over, payout) = _current(id, wager);
            if (!over) {
                Deadlines.requirePassed(wager.deadline);
                emit Forfeited(id);
            }
        }
        _pay(id, wager, BlackjackRules.MULTIPLE, payout);
    }

    /// @dev For a hand whose last move has been answered.
    function _awaitsPlayer(uint256 id, Wager storage wager) internal view returns (bool) {
        (, bool over, ) = _current(id, wager);
        return !over && !Deadlines.hasPassed(wager.deadline);
    }

    function _turn(uint256 id) private view returns (Wager storage wager, BlackjackRules.Hand memory hand) {
        wager = _wagerOf(id);
        require(wager.game == Game.Blackjack && wager.player == msg.sender, NotYourHand(id));
        require(wager.requestBlock == 0, AnswerPending(id));
        bool over;
        (hand, over, ) = _current(id, wager);
        require(!over, HandOver(id));
        Deadlines.requireInTime(wager.deadline);
    }

    function _current(
        uint256 id,
        Wager storage wager
    ) private view returns (BlackjackRules.Hand memory hand, bool over, uint256 payout) {
        hand = _stored(id);
        (over, payout) = hand.advance(_entropy(wager), wager.stake);
    }

    /// @dev Until a hand's first move, its seat still holds an earlier hand. Clearing that would cost 17,000 gas.
    function _stored(uint256 id) private view returns (BlackjackRules.Hand memory hand) {
        if (_hands[id % SEATS].id == id) return _hands[id % SEATS];
        hand.id = uint48(id);
    }
}
