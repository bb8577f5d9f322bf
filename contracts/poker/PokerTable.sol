// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Deadlines} from "../common/Deadlines.sol";
import {Betting} from "./Betting.sol";
import {ICardSink, ICardSource} from "./ICardSource.sol";
import {PokerCashier} from "./PokerCashier.sol";
import {Pots} from "./Pots.sol";
import {Seating} from "./Seating.sol";
import {MAX_SEATS, Seats} from "./Seats.sol";
import {Hand, isRunning, Phase, Player, PlayerAction, playerAt, Street, Table} from "./Table.sol";

/// @notice No-limit Texas hold'em, at any number of tables, for any ERC-20. It has no owner, and takes its cards from
/// one source that is fixed when it is deployed.
contract PokerTable is PokerCashier, ICardSink {
    using Seats for uint16;

    struct SeatView {
        address player;
        uint32 firstHand;
        uint96 stack;
        uint96 committed;
        uint40 satOutAt;
    }

    /// @notice A whole table at one moment. `Table` and `Hand` explain the fields.
    struct TableView {
        address token;
        uint96 buyInAmount;
        uint96 bigBlind;
        uint96 chips;
        uint96 level;
        uint96 streetLevel;
        Hand hand;
        SeatView[] seats;
        /// @dev All zero outside the betting.
        Betting.Options options;
    }

    ICardSource public immutable CARD_SOURCE;
    uint256 public immutable TURN_SECONDS;
    uint256 public immutable DEAL_SECONDS;

    /// @param turnSeconds How long a player has to act.
    /// @param dealSeconds How long the source has to supply cards.
    constructor(ICardSource cardSource, uint32 turnSeconds, uint32 dealSeconds) {
        require(turnSeconds != 0 && dealSeconds != 0, ZeroAmount());
        (CARD_SOURCE, TURN_SECONDS, DEAL_SECONDS) = (cardSource, turnSeconds, dealSeconds);
    }

    /// @notice Starts a hand for everyone who is sitting in, as the caller must be, and posts its blinds. The ETH sent
    /// goes to the card source, as its fee.
    function startHand(uint256 tableId) external payable {
        Table storage table = _tables[tableId];
        Hand storage hand = table.hand;
        require(hand.phase == Phase.Idle, WrongPhase(hand.phase));
        require(hand.sittingIn.has(_seated(table).seat), NotSeated(msg.sender));
        require(hand.sittingIn.several(), NotEnoughPlayers());
        Betting.startHand(table, tableId);
        hand.street = Street.Preflop;
        _awaitCards(hand, Phase.AwaitingDeal);
        CARD_SOURCE.requestCards{value: msg.value}(tableId, hand.dealt.count(), msg.sender);
    }

    /// @notice Plays the caller's turn.
    /// @param raiseAmount For a bet or raise, the caller's whole bet on this street: raise *to* this much. A call may
    /// name its total too, so that a delayed transaction cannot call another bet; 0 calls any.
    function playHand(uint256 tableId, PlayerAction action, uint256 raiseAmount) external {
        Table storage table = _tables[tableId];
        Hand storage hand = table.hand;
        require(hand.phase == Phase.Betting, WrongPhase(hand.phase));
        Deadlines.requireInTime(hand.deadline);
        uint8 turn = hand.turn;
        Player storage player = _seated(table);
        require(player.seat == turn, NotYourTurn(turn));
        emit Acted(tableId, turn, action, Betting.act(table, player, turn, action, raiseAmount));
        _continue(table, tableId, turn);
    }

    /// @notice Anyone may call this once a deadline has passed. A late player checks if they can, folds if not, and
    /// sits out from the next hand. Late cards void the hand, return every bet and close the table.
    function enforceDeadline(uint256 tableId) external {
        Table storage table = _tables[tableId];
        Hand storage hand = table.hand;
        require(isRunning(hand.phase), WrongPhase(hand.phase));
        Deadlines.requirePassed(hand.deadline);
        if (hand.phase != Phase.Betting) {
            hand.phase = Phase.Closed;
            emit HandVoided(tableId, hand.number);
            CARD_SOURCE.forfeit(tableId, Pots.refund(table));
            return;
        }
        uint8 turn = hand.turn;
        PlayerAction action = hand.behind.has(turn) ? PlayerAction.Fold : PlayerAction.Check;
        emit TimedOut(tableId, turn);
        emit Acted(tableId, turn, action, Betting.act(table, playerAt(table, turn), turn, action, 0));
        Seating.sitOut(table, tableId, turn);
        _continue(table, tableId, turn);
    }

    /// @inheritdoc ICardSink
    function receiveDeal(uint256 tableId) external {
        Table storage table = _awaiting(tableId, Phase.AwaitingDeal);
        emit HoleCardsDealt(tableId);
        _continue(table, tableId, table.hand.bigBlindSeat);
    }

    /// @inheritdoc ICardSink
    function receiveBoard(uint256 tableId, uint8[] calldata cards) external {
        Table storage table = _awaiting(tableId, Phase.AwaitingBoard);
        Hand storage hand = table.hand;
        require(cards.length == (hand.street == Street.Flop ? 3 : 1), WrongCardCount(cards.length));
        uint32 board = hand.board;
        for (uint256 i; i < cards.length; ++i) board = (board << 6) | cards[i];
        hand.board = board;
        emit CommunityCardsDealt(tableId, cards);
        Betting.startStreet(table);
        _continue(table, tableId, hand.button);
    }

    /// @inheritdoc ICardSink
    function receiveShowdown(uint256 tableId, uint8[2][] calldata holeCards) external {
        Table storage table = _awaiting(tableId, Phase.AwaitingShowdown);
        Pots.awardShowdown(table, tableId, holeCards);
        _end(table.hand, tableId);
    }

    /// @inheritdoc ICardSink
    function hasTable(uint256 tableId) external view returns (bool) {
        return _tables[tableId].token != address(0);
    }

    /// @inheritdoc ICardSink
    function progressOf(uint256 tableId) external view returns (uint32, Phase, Street, uint16) {
        Hand storage hand = _tables[tableId].hand;
        return (hand.number, hand.phase, hand.street, hand.live);
    }

    /// @inheritdoc ICardSink
    function holderOf(uint256 tableId, uint32 hand, uint8 seat) external view returns (address) {
        Table storage table = _tables[tableId];
        bool held = seat < MAX_SEATS && table.seats[seat].firstHand <= hand && hand <= table.hand.number;
        return held ? table.seats[seat].player : address(0);
    }

    /// @notice What `player` could withdraw, whether or not they still have a seat.
    function stackOf(uint256 tableId, address player) external view returns (uint256) {
        return _tables[tableId].players[player].stack;
    }

    function getTable(uint256 tableId) external view returns (TableView memory result) {
        Table storage table = _existing(tableId);
        (result.token, result.buyInAmount, result.bigBlind) = (table.token, table.buyInAmount, table.bigBlind);
        (result.chips, result.level, result.streetLevel) = (table.chips, table.level, table.streetLevel);
        result.hand = table.hand;
        result.seats = new SeatView[](table.maxPlayers);
        for (uint256 seat; seat < result.seats.length; ++seat) {
            Player storage player = playerAt(table, seat);
            result.seats[seat] = SeatView({
                player: table.seats[seat].player,
                firstHand: table.seats[seat].firstHand,
                stack: player.stack,
                committed: player.committed,
                satOutAt: player.satOutAt
            });
        }
        if (result.hand.phase == Phase.Betting) result.options = Betting.options(table, result.hand.turn);
    }

    /// @dev Passes the turn to the left of `seat`, or else moves on to what follows the betting.
    function _continue(Table storage table, uint256 tableId, uint8 seat) private {
        Hand storage hand = table.hand;
        if (!hand.live.several()) {
            Pots.awardUncontested(table, tableId);
            return _end(hand, tableId);
        }
        uint16 pending = Betting.pending(table);
        if (pending != 0) {
            (uint8 turn, uint40 deadline) = (pending.next(seat), Deadlines.fromNow(TURN_SECONDS));
            (hand.phase, hand.turn, hand.deadline) = (Phase.Betting, turn, deadline);
        } else if (hand.street == Street.River) {
            _awaitCards(hand, Phase.AwaitingShowdown);
            emit TableShowdown(tableId);
        } else {
            Street street = Street(uint8(hand.street) + 1);
            hand.street = street;
            _awaitCards(hand, Phase.AwaitingBoard);
            emit RoundOver(tableId, street);
        }
    }

    function _awaitCards(Hand storage hand, Phase phase) private {
        (hand.phase, hand.deadline) = (phase, Deadlines.fromNow(DEAL_SECONDS));
    }

    function _end(Hand storage hand, uint256 tableId) private {
        hand.phase = Phase.Idle;
        emit HandEnded(tableId, hand.number);
    }

    function _awaiting(uint256 tableId, Phase phase) private view returns (Table storage table) {
        require(msg.sender == address(CARD_SOURCE), NotCardSource(msg.sender));
        table = _tables[tableId];
        require(table.hand.phase == phase, WrongPhase(table.hand.phase));
        Deadlines.requireInTime(table.hand.deadline);
    }
}
