// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {ReentrancyGuardTransient} from "@openzeppelin/contracts/utils/ReentrancyGuardTransient.sol";
import {IPokerTable} from "./IPokerTable.sol";
import {Seating} from "./Seating.sol";
import {MAX_SEATS} from "./Seats.sol";
import {Phase, Player, Table} from "./Table.sol";

/// @notice Tables, and the tokens that go in and out of them. A chip is the token's smallest unit.
/// @dev Tokens are not trusted. Each transfer is measured by this contract's balance, under a lock, and the table is
/// checked only once the token has had its chance to call back.
abstract contract PokerCashier is IPokerTable, ReentrancyGuardTransient {
    using SafeERC20 for IERC20;
    using Seating for Table;

    /// @notice Tables are numbered from 1.
    uint256 public tableCount;

    mapping(uint256 tableId => Table) internal _tables;

    /// @notice Opens a table, whose terms never change. The small blind is half of `bigBlind`, rounded down.
    function createTable(
        uint256 buyInAmount,
        uint256 maxPlayers,
        uint256 bigBlind,
        address token
    ) external returns (uint256 tableId) {
        require(buyInAmount != 0, ZeroAmount());
        require(maxPlayers >= 2 && maxPlayers <= MAX_SEATS, BadSeatCount(maxPlayers));
        require(bigBlind >= 2, BigBlindTooSmall(bigBlind));
        require(token.code.length != 0, NotAToken(token));
        tableId = ++tableCount;
        Table storage table = _tables[tableId];
        (table.token, table.bigBlind) = (token, _toChips(bigBlind));
        (table.buyInAmount, table.maxPlayers) = (_toChips(buyInAmount), uint8(maxPlayers));
        emit TableCreated(tableId, token, buyInAmount, uint8(maxPlayers), bigBlind);
    }

    /// @notice Takes a seat, or adds to a stack, with tokens that the caller has approved. What arrives is credited,
    /// and must bring a new or empty stack up to the table's buy-in.
    function buyIn(uint256 tableId, uint256 amount) external nonReentrant {
        Table storage table = _existing(tableId);
        IERC20 token = IERC20(table.token);
        uint256 held = token.balanceOf(address(this));
        token.safeTransferFrom(msg.sender, address(this), amount);
        uint256 arrived = token.balanceOf(address(this)) - held;

        Player storage player = table.players[msg.sender];
        require(arrived != 0, ZeroAmount());
        require(table.hand.phase != Phase.Closed, TableClosed());
        require(!table.isLive(player), StillInHand());
        bool entering = !player.seated || player.stack == 0;
        table.chips = _toChips(table.chips + arrived);
        player.stack += uint96(arrived);
        if (entering) require(player.stack >= table.buyInAmount, BuyInTooSmall(arrived, table.buyInAmount));
        if (!player.seated) table.seatPlayer(tableId, msg.sender);
        emit BoughtIn(tableId, msg.sender, player.seat, arrived);
        if (entering) table.sitIn(tableId, player.seat);
    }

    /// @notice Pays out chips of a player who is not in a hand, or has folded. Taking them all gives up the seat.
    function withdrawChips(uint256 amount, uint256 tableId) external nonReentrant {
        Table storage table = _existing(tableId);
        Player storage player = table.players[msg.sender];
        // A player who has lost everything leaves by withdrawing nothing.
        require(amount != 0 || (player.seated && player.stack == 0), ZeroAmount());
        _debit(table, tableId, amount);
        if (amount == 0) return;

        IERC20 token = IERC20(table.token);
        uint256 held = token.balanceOf(address(this));
        token.safeTransfer(msg.sender, amount);
        // A fee that the token adds on top falls on this player, and not on the others who use that token.
        uint256 left = token.balanceOf(address(this)) + amount;
        if (left < held) _debit(table, tableId, held - left);
    }

    /// @notice Leaves the caller out of new hands. A hand that they are in goes on.
    function sitOut(uint256 tableId) external {
        Table storage table = _existing(tableId);
        table.sitOut(tableId, _seated(table).seat);
    }

    /// @notice Deals the caller in again. If the big blind passed them meanwhile, they post one. A player who is
    /// sitting in may call it too: its event is what tells a dealer that the table wants one.
    function sitIn(uint256 tableId) external {
        Table storage table = _existing(tableId);
        Player storage player = _seated(table);
        require(player.stack != 0 || table.isLive(player), NotEnoughChips(1, 0));
        table.sitIn(tableId, player.seat);
    }

    function _existing(uint256 tableId) internal view returns (Table storage table) {
        table = _tables[tableId];
        require(table.token != address(0), NoSuchTable(tableId));
    }

    function _seated(Table storage table) internal view returns (Player storage player) {
        player = table.players[msg.sender];
        require(player.seated, NotSeated(msg.sender));
    }

    function _debit(Table storage table, uint256 tableId, uint256 amount) private {
        Player storage player = table.players[msg.sender];
        require(!table.isLive(player), StillInHand());
        require(amount <= player.stack, NotEnoughChips(amount, player.stack));
        player.stack -= uint96(amount);
        table.chips -= uint96(amount);
        emit ChipsWithdrawn(tableId, msg.sender, amount);
        if (player.stack != 0 || !player.seated) return;
        if (table.isFrozen(player.seat)) table.sitOut(tableId, player.seat);
        else table.vacate(tableId, player.seat);
    }

    function _toChips(uint256 amount) private pure returns (uint96) {
        require(amount <= type(uint96).max, TooManyChips(amount, type(uint96).max));
        return uint96(amount);
    }
}
