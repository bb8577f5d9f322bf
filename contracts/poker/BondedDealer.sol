// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {EnumerableSet} from "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";
import {Deadlines} from "../common/Deadlines.sol";
import {Kept} from "../common/keeper/Kept.sol";
import {ICardSink, ICardSource} from "./ICardSource.sol";
import {IPokerDealer} from "./IPokerDealer.sol";
import {IPokerTable} from "./IPokerTable.sol";
import {isRunning, Phase} from "./Table.sol";

/// @notice The dealer's side of the money: the bond with which it accepts a table, and the fee that each hand prepays.
abstract contract BondedDealer is ICardSource, IPokerDealer, Kept {
    using EnumerableSet for EnumerableSet.UintSet;

    enum Service {
        None,
        Dealing,
        Closing
    }

    /// @notice The dealer's duty to one table. Each hand reuses it.
    struct Engagement {
        Service service;
        uint96 bond;
        uint40 acceptedAt;
        /// @dev The block in which the current or last hand started.
        uint40 requestBlock;
        /// @dev Prepaid for a deal that is still owed.
        uint96 fee;
        address payer;
        /// @dev The hashes of the last two deals, by the hand's number modulo 2. Writing over one costs 17,100 gas
        /// less than a new slot, and a player can still show their cards while the next hand runs.
        bytes32[2] deals;
    }

    /// @dev About what the keeper spends on a hand that reaches showdown.
    uint256 private constant HAND_GAS = 650_000;
    uint256 private constant PLAYER_GAS = 55_000;
    bytes32 private constant UNDEALT = bytes32(uint256(1));

    uint256 public immutable MIN_BOND;
    address private immutable DEPLOYER;

    /// @notice The table contract whose hands this deals.
    ICardSink public tables;
    /// @notice Where players ask for their cards: the base of `/v1/games/poker/cards`.
    string public url;

    mapping(uint256 tableId => Engagement) internal _engagements;
    EnumerableSet.UintSet private _accepted;

    modifier onlyTables() {
        require(msg.sender == address(tables), NotTable(msg.sender));
        _;
    }

    constructor(uint256 minBond) {
        require(minBond != 0, BondTooSmall(0, 1));
        (MIN_BOND, DEPLOYER) = (minBond, msg.sender);
    }

    /// @notice Ends the deployment, once: the table contract can be made only after this one.
    function serve(ICardSink tableContract) external {
        require(msg.sender == DEPLOYER, NotDeployer(msg.sender));
        require(address(tables) == address(0), AlreadyServing());
        tables = tableContract;
    }

    function publishUrl(string calldata newUrl) external onlyKeeper {
        url = newUrl;
        emit UrlPublished(newUrl);
    }

    /// @notice Undertakes to deal every hand at a table. The ETH sent is the bond, which one missed deadline forfeits.
    function acceptTable(uint256 tableId) external payable onlyKeeper {
        _requireSecret();
        require(msg.value >= MIN_BOND, BondTooSmall(msg.value, MIN_BOND));
        Engagement storage engagement = _engagements[tableId];
        require(engagement.service == Service.None, AlreadyAccepted(tableId));
        // A reorg may have undone the table since this was sent, and the keeper reads each table that it holds.
        require(tables.hasTable(tableId), IPokerTable.NoSuchTable(tableId));
        (, Phase phase, , ) = tables.progressOf(tableId);
        require(phase == Phase.Idle, NotDue(phase));
        (engagement.service, engagement.bond) = (Service.Dealing, SafeCast.toUint96(msg.value));
        engagement.acceptedAt = Deadlines.fromNow(0);
        // The slots are paid for here, so that a table's first hands cost the dealer no more than their fees cover.
        if (engagement.deals[0] == 0) engagement.deals = [UNDEALT, UNDEALT];
        _accepted.add(tableId);
        emit TableAccepted(tableId, msg.value);
    }

    /// @notice Credits the keeper with a table's bond. During a hand it only bars the next one: call it again after.
    function releaseTable(uint256 tableId) external onlyKeeper {
        Engagement storage engagement = _engagements[tableId];
        require(engagement.service != Service.None, NotAccepted(tableId));
        (, Phase phase, , ) = tables.progressOf(tableId);
        if (isRunning(phase)) {
            engagement.service = Service.Closing;
            emit TableClosing(tableId);
        } else {
            _credit(msg.sender, _disengage(tableId));
            emit TableReleased(tableId);
        }
    }

    /// @inheritdoc ICardSource
    function requestCards(uint256 tableId, uint8 players, address payer) external payable onlyTables {
        Engagement storage engagement = _engagements[tableId];
        require(engagement.service == Service.Dealing, NotAccepted(tableId));
        uint256 fee = _feeFor(handGas(players));
        require(msg.value >= fee, FeeTooLow(msg.value, fee));
        (engagement.requestBlock, engagement.fee) = (SafeCast.toUint40(block.number), SafeCast.toUint96(fee));
        engagement.payer = payer;
        _credit(payer, msg.value - fee);
    }

    /// @inheritdoc ICardSource
    function forfeit(uint256 tableId, address[] calldata players) external onlyTables {
        Engagement storage engagement = _engagements[tableId];
        _credit(engagement.payer, _releaseFee(engagement));
        uint256 bond = _disengage(tableId);
        emit BondForfeited(tableId, bond);
        for (uint256 i; i < players.length; ++i) {
            uint256 share = bond / (players.length - i);
            bond -= share;
            _credit(players[i], share);
        }
    }

    /// @notice The tables that hold a bond.
    function acceptedTables() external view returns (uint256[] memory) {
        return _accepted.values();
    }

    function engagementOf(uint256 tableId) external view returns (Engagement memory) {
        return _engagements[tableId];
    }

    /// @inheritdoc Kept
    function isIdle() public view override returns (bool) {
        return _accepted.length() == 0;
    }

    /// @notice A hand prepays this much gas, at `prepaidGasPrice`.
    function handGas(uint8 players) public pure returns (uint256) {
        return HAND_GAS + PLAYER_GAS * players;
    }

    function _releaseFee(Engagement storage engagement) internal returns (uint256 fee) {
        (fee, engagement.fee) = (engagement.fee, 0);
    }

    function _disengage(uint256 tableId) private returns (uint256 bond) {
        Engagement storage engagement = _engagements[tableId];
        (bond, engagement.bond, engagement.service) = (engagement.bond, 0, Service.None);
        _accepted.remove(tableId);
    }
}
