// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Commitments} from "../common/Commitments.sol";
import {IPoseidon} from "../common/IPoseidon.sol";
import {Kept} from "../common/keeper/Kept.sol";
import {Seeds} from "../common/keeper/Seeds.sol";
import {Proof, Proofs} from "../common/Proofs.sol";
import {BondedDealer} from "./BondedDealer.sol";
import {Deal} from "./IPokerDealer.sol";
import {MAX_SEATS, Seats} from "./Seats.sol";
import {isRunning, Phase, Street} from "./Table.sol";

/// @notice A card source that proves each deal to be the one shuffle that its secret gives the hand, and then opens
/// the board and the hands that reach showdown.
/// @dev Only a hash of each deal is stored, so whoever opens part of one passes its commitments again. Dealing and
/// opening need no permission: nobody but the keeper has what they take, and it could not make them come out otherwise.
contract PokerDealer is BondedDealer {
    using Seats for uint16;

    struct HoleOpening {
        uint8[2] cards;
        uint256 salt;
    }

    uint256 private constant DECK_SIZE = 52;
    bytes32 private constant PURPOSE = keccak256("poker deal");

    address public immutable DEAL_VERIFIER;
    address public immutable HOLE_CARDS_VERIFIER;
    IPoseidon public immutable POSEIDON;

    constructor(
        address dealVerifier,
        address holeCardsVerifier,
        IPoseidon poseidon,
        address firstKeeper,
        uint256 minGasPrice,
        uint256 minBond
    ) Kept(firstKeeper, minGasPrice) BondedDealer(minBond) {
        (DEAL_VERIFIER, HOLE_CARDS_VERIFIER, POSEIDON) = (dealVerifier, holeCardsVerifier, poseidon);
    }

    /// @notice Deals the hand that a table is waiting for, and earns the keeper its fee.
    /// @param digest The proof's hash of its statement. pokerDeal.circom says how that is tied to this contract's.
    function dealCards(uint256 tableId, Deal calldata deal, uint256 digest, Proof calldata proof) external {
        (uint32 hand, , ) = _due(tableId, Phase.AwaitingDeal);
        Engagement storage engagement = _engagements[tableId];
        // A table that has started a hand has a number far below 2^224.
        uint256 seed = Seeds.derive(PURPOSE, (tableId << 32) | hand, engagement.requestBlock);
        Proofs.requireValid(DEAL_VERIFIER, proof, _dealSignals(seed, contextOf(tableId, hand, 0), deal, digest));

        engagement.deals[hand % 2] = _hash(_seatsHash(deal), deal.board);
        emit CardsDealt(tableId, hand, deal);
        _credit(keeper(), _releaseFee(engagement));
        tables.receiveDeal(tableId);
    }

    /// @notice Opens the flop, the turn or the river, whichever the table is waiting for.
    /// @param seatsHash keccak256 of the deal's `seats`, which would cost 4,000 gas more to send whole.
    function dealCommunityCards(
        uint256 tableId,
        bytes32 seatsHash,
        uint256[3] calldata board,
        uint8[] calldata cards,
        uint256 salt
    ) external {
        (uint32 hand, Street street, ) = _due(tableId, Phase.AwaitingBoard);
        _requireDeal(tableId, hand, _hash(seatsHash, board));
        // The table checks how many cards there are.
        uint256 value;
        for (uint256 i; i < cards.length; ++i) value = _append(value, cards[i]);
        uint256 index = uint256(street) - uint256(Street.Flop);
        Commitments.requireOpens(POSEIDON, board[index], contextOf(tableId, hand, MAX_SEATS + index), value, salt);
        tables.receiveBoard(tableId, cards);
    }

    /// @notice Opens the hands that have not folded, and has the table award its pots.
    /// @param openings Those of each live seat, from the lowest seat up.
    function showdown(uint256 tableId, Deal calldata deal, HoleOpening[] calldata openings) external {
        (uint32 hand, , uint16 live) = _due(tableId, Phase.AwaitingShowdown);
        _requireDeal(tableId, hand, _hash(_seatsHash(deal), deal.board));
        require(openings.length == live.count(), WrongOpeningCount(openings.length));
        uint8[2][] memory holeCards = new uint8[2][](openings.length);
        uint8 seat = MAX_SEATS - 1;
        for (uint256 i; i < openings.length; ++i) {
            seat = live.next(seat);
            _requireHoleOpens(deal.seats[seat], contextOf(tableId, hand, seat), openings[i]);
            holeCards[i] = openings[i].cards;
        }
        tables.receiveShowdown(tableId, holeCards);
    }

    /// @notice Shows one or both of the cards that the caller held in a hand that is over, and is one of the last
    /// two dealt. They must still have the seat. The proof is of `pokerHoleCards`, and says nothing of a hidden card.
    /// @param cards A hidden card is 52.
    function showCards(
        uint256 tableId,
        uint32 hand,
        uint8 seat,
        Deal calldata deal,
        uint8[2] calldata cards,
        Proof calldata proof
    ) external {
        {
            (uint32 current, Phase phase, , ) = tables.progressOf(tableId);
            require(hand < current || !isRunning(phase), HandNotOver());
        }
        require(tables.holderOf(tableId, hand, seat) == msg.sender, NotYourSeat(seat));
        _requireDeal(tableId, hand, _hash(_seatsHash(deal), deal.board));
        uint256[] memory signals = new uint256[](4);
        signals[0] = deal.seats[seat];
        (signals[1], signals[2]) = (cards[0], cards[1]);
        signals[3] = contextOf(tableId, hand, seat);
        Proofs.requireValid(HOLE_CARDS_VERIFIER, proof, signals);
        emit CardsShown(tableId, hand, seat, cards);
    }

    /// @notice The context of one commitment in a deal. Slots count up from that of seat 0, so the circuit takes one.
    function contextOf(uint256 tableId, uint32 hand, uint256 slot) public view returns (uint256) {
        return addmod(Commitments.seatContext(tableId, hand, 0), slot, Commitments.FIELD);
    }

    function _due(uint256 tableId, Phase due) private view returns (uint32 hand, Street street, uint16 live) {
        Phase phase;
        (hand, phase, street, live) = tables.progressOf(tableId);
        require(phase == due, NotDue(phase));
    }

    function _requireDeal(uint256 tableId, uint32 hand, bytes32 hash) private view {
        require(hash == _engagements[tableId].deals[hand % 2], OtherDeal(tableId, hand));
    }

    /// @dev The statement is the secret's commitment, the seed, the context and the deal, in that order.
    function _dealSignals(
        uint256 seed,
        uint256 context,
        Deal calldata deal,
        uint256 digest
    ) private view returns (uint256[] memory signals) {
        uint256 secretHash = secretCommitment();
        uint256 challenge = uint256(keccak256(abi.encode(secretHash, seed, context, deal, digest))) % Commitments.FIELD;
        uint256 checksum = _fold(_fold(secretHash, challenge, seed), challenge, context);
        for (uint256 i; i < MAX_SEATS; ++i) checksum = _fold(checksum, challenge, deal.seats[i]);
        for (uint256 i; i < 3; ++i) checksum = _fold(checksum, challenge, deal.board[i]);
        signals = new uint256[](3);
        (signals[0], signals[1], signals[2]) = (digest, checksum, challenge);
    }

    function _requireHoleOpens(uint256 commitment, uint256 context, HoleOpening calldata opening) private view {
        uint256 value = _append(_append(0, opening.cards[0]), opening.cards[1]);
        Commitments.requireOpens(POSEIDON, commitment, context, value, opening.salt);
    }

    /// @dev Cards are committed as the digits of a number in base 52, which has one reading only if each is a digit.
    function _append(uint256 value, uint256 card) private pure returns (uint256) {
        require(card < DECK_SIZE, NotACard(card));
        return value * DECK_SIZE + card;
    }

    /// @dev One step of Horner's rule.
    function _fold(uint256 sum, uint256 point, uint256 coefficient) private pure returns (uint256) {
        Commitments.requireInField(coefficient);
        return addmod(mulmod(sum, point, Commitments.FIELD), coefficient, Commitments.FIELD);
    }

    function _seatsHash(Deal calldata deal) private pure returns (bytes32) {
        return keccak256(abi.encode(deal.seats));
    }

    function _hash(bytes32 seatsHash, uint256[3] calldata board) private pure returns (bytes32) {
        return keccak256(abi.encode(seatsHash, board));
    }
}
