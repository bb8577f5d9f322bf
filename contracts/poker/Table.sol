// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {MAX_SEATS} from "./Seats.sol";

/// @notice What a table is waiting for.
enum Phase {
    Idle,
    AwaitingDeal,
    Betting,
    AwaitingBoard,
    AwaitingShowdown,
    Closed
}

enum Street {
    Preflop,
    Flop,
    Turn,
    River
}

enum PlayerAction {
    Check,
    Call,
    Fold,
    Raise
}

/// @notice The current or last hand. It fills one slot, and a check writes no other.
// solhint-disable-next-line gas-struct-packing
struct Hand {
    /// @dev Counts from 1.
    uint32 number;
    uint40 deadline;
    Phase phase;
    /// @dev The street that is being bet, or whose cards are awaited.
    Street street;
    uint8 turn;
    uint8 button;
    uint8 bigBlindSeat;
    /// @dev A leading 1, then the community cards at 6 bits each, the latest lowest.
    uint32 board;
    // Sets of seats.
    uint16 dealt;
    /// @dev Dealt in and not folded.
    uint16 live;
    uint16 allIn;
    /// @dev Have acted on this street.
    uint16 acted;
    /// @dev Have not matched the highest bet.
    uint16 behind;
    /// @dev Will be dealt into the next hand.
    uint16 sittingIn;
    /// @dev Joined a running game or missed their big blind, so they post one when they are next dealt in.
    uint16 owingBlind;
}

/// @notice One address's chips at one table. They stay theirs if they lose their seat.
struct Player {
    uint96 stack;
    /// @dev Put into the current hand, over all its streets.
    uint96 committed;
    bool seated;
    uint8 seat;
    uint40 satOutAt;
}

struct Seat {
    address player;
    /// @dev The first hand that started after `player` sat down.
    uint32 firstHand;
}

/// @notice `chips` is the sum of all stacks and bets, so no sum of chips at one table can overflow 96 bits.
struct Table {
    Hand hand;
    /// @dev What a player must have committed to stay in, now and when the street began.
    uint96 level;
    uint96 streetLevel;
    /// @dev The street's last full bet or raise, and at least the big blind.
    uint96 minRaise;
    uint96 bigBlind;
    address token;
    uint96 chips;
    uint96 buyInAmount;
    uint8 maxPlayers;
    Seat[MAX_SEATS] seats;
    mapping(address player => Player) players;
}

function playerAt(Table storage table, uint256 seat) view returns (Player storage) {
    return table.players[table.seats[seat].player];
}

function isRunning(Phase phase) pure returns (bool) {
    return phase != Phase.Idle && phase != Phase.Closed;
}
