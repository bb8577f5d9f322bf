// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {MAX_SEATS} from "./Seats.sol";
import {Phase} from "./Table.sol";

/// @notice One hand's commitments. Their slots count from 0 in this order.
struct Deal {
    /// @dev To each seat's hole cards, whether or not anyone sits there.
    uint256[MAX_SEATS] seats;
    /// @dev To the flop, the turn and the river.
    uint256[3] board;
}

/// @notice The dealer's events and errors.
interface IPokerDealer {
    event UrlPublished(string url);
    event TableAccepted(uint256 indexed tableId, uint256 bond);
    event TableClosing(uint256 indexed tableId);
    event TableReleased(uint256 indexed tableId);
    event BondForfeited(uint256 indexed tableId, uint256 bond);
    event CardsDealt(uint256 indexed tableId, uint32 indexed hand, Deal deal);
    /// @param cards A card that stays hidden is 52.
    event CardsShown(uint256 indexed tableId, uint32 indexed hand, uint8 seat, uint8[2] cards);

    error NotDeployer(address caller);
    error AlreadyServing();
    error NotTable(address caller);
    error BondTooSmall(uint256 bond, uint256 minimum);
    error AlreadyAccepted(uint256 tableId);
    error NotAccepted(uint256 tableId);
    error NotDue(Phase phase);
    error OtherDeal(uint256 tableId, uint32 hand);
    error NotACard(uint256 card);
    error WrongOpeningCount(uint256 count);
    error HandNotOver();
    error NotYourSeat(uint8 seat);
}
