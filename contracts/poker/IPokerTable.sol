// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Phase, PlayerAction, Street} from "./Table.sol";

/// @notice The table's events and errors. A set of seats is a mask in which seat 0 is the lowest bit.
interface IPokerTable {
    event TableCreated(uint256 indexed tableId, address token, uint256 buyInAmount, uint8 maxPlayers, uint256 bigBlind);
    event BoughtIn(uint256 indexed tableId, address indexed player, uint8 seat, uint256 amount);
    event ChipsWithdrawn(uint256 indexed tableId, address indexed player, uint256 amount);
    event SeatVacated(uint256 indexed tableId, address indexed player, uint8 seat);
    event SatOut(uint256 indexed tableId, uint8 seat);
    event SatIn(uint256 indexed tableId, uint8 seat);

    event HandStarted(uint256 indexed tableId, uint32 indexed hand, uint8 button, uint16 seats);
    event BlindPosted(uint256 indexed tableId, uint8 seat, uint256 amount);
    event HoleCardsDealt(uint256 indexed tableId);
    /// @param amount After a call or a raise, the player's whole bet on this street.
    event Acted(uint256 indexed tableId, uint8 seat, PlayerAction action, uint256 amount);
    event TimedOut(uint256 indexed tableId, uint8 seat);
    /// @notice The betting has ended, and the cards of `nextStreet` are due.
    event RoundOver(uint256 indexed tableId, Street nextStreet);
    event CommunityCardsDealt(uint256 indexed tableId, uint8[] cards);
    /// @notice The last betting has ended, and the hole cards of the live seats are due.
    event TableShowdown(uint256 indexed tableId);
    event HandShown(uint256 indexed tableId, uint8 seat, uint8[2] cards, uint256 strength);
    event BetReturned(uint256 indexed tableId, uint8 seat, uint256 amount);
    /// @notice The main pot comes first, then each side pot.
    event PotAwarded(uint256 indexed tableId, uint256 amount, uint16 winners);
    event HandEnded(uint256 indexed tableId, uint32 indexed hand);
    /// @notice The cards did not come in time. Every bet was returned, and the table has closed.
    event HandVoided(uint256 indexed tableId, uint32 indexed hand);

    error NoSuchTable(uint256 tableId);
    error NotAToken(address token);
    error BadSeatCount(uint256 maxPlayers);
    error BigBlindTooSmall(uint256 bigBlind);
    error ZeroAmount();
    error TooManyChips(uint256 amount, uint256 limit);
    error BuyInTooSmall(uint256 arrived, uint256 minimum);
    error TableFull();
    error TableClosed();
    error NotSeated(address player);
    error NotEnoughChips(uint256 amount, uint256 stack);
    error StillInHand();
    error NotEnoughPlayers();
    error WrongPhase(Phase phase);
    error NotYourTurn(uint8 turn);
    error CannotCheck();
    error NothingToCall();
    error CallChanged(uint256 amount);
    error CannotRaise();
    error RaiseOutOfRange(uint256 amount, uint256 minimum, uint256 maximum);
    error NotCardSource(address caller);
    error WrongCardCount(uint256 count);
}
