// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {BlackjackRules} from "../../../contracts/house/BlackjackRules.sol";

/// Lets a test choose the house's answers.
contract AnyHouseProof {
    function verifyProof(
        uint256[2] calldata,
        uint256[2][2] calldata,
        uint256[2] calldata,
        uint256[3] calldata
    ) external pure returns (bool) {
        return true;
    }
}

/// Plays many hands through the rules in one call.
contract BlackjackProbe {
    using BlackjackRules for BlackjackRules.Hand;

    /// Each step is an answer's 64 bits, then the move that it answers, then a bit for insuring before that move. Each
    /// result is the payout's 64 bits, then the payout if that answer had been missed, then a bit for each choice left.
    function play(uint256[] calldata steps, uint256 bet) external pure returns (uint256[] memory results) {
        results = new uint256[](steps.length);
        BlackjackRules.Hand memory hand;
        for (uint256 i = 0; i < steps.length; ++i) {
            BlackjackRules.Move move = BlackjackRules.Move(uint8(steps[i] >> 64));
            if (move == BlackjackRules.Move.Deal) delete hand;
            else ++hand.moves;
            hand.lastMove = move;
            if (steps[i] >> 72 == 1) hand.insured = true;
            uint256 best = hand.bestPayout(bet);
            (bool over, uint256 payout) = hand.advance(uint256(keccak256(abi.encode(uint64(steps[i])))), bet);
            results[i] = payout | (best << 64) | (over ? 0 : _choices(hand) << 128);
        }
    }

    function _choices(BlackjackRules.Hand memory hand) private pure returns (uint256 bits) {
        for (uint256 move = 0; move < 5; ++move) if (hand.allows(BlackjackRules.Move(move))) bits |= 1 << move;
        if (hand.allowsInsurance()) bits |= 1 << 5;
    }
}

/// A player that is a contract: it makes any call, and can look at the block first.
contract HousePlayer {
    address private immutable HOUSE;
    bool private _refusesEth;

    error NotThisBlock();

    constructor(address house) payable {
        HOUSE = house;
    }

    function refuseEth() external {
        _refusesEth = true;
    }

    function act(bytes memory data, uint256 value) public {
        (bool done, bytes memory reason) = HOUSE.call{value: value}(data);
        if (!done) assembly { revert(add(reason, 32), mload(reason)) }
    }

    /// What beat the originals: bet, and undo the bet unless it has paid by the end of the transaction.
    function actOnlyIfItPays(bytes[] calldata calls, uint256[] calldata values) external {
        uint256 before = address(this).balance;
        for (uint256 i = 0; i < calls.length; ++i) act(calls[i], values[i]);
        require(address(this).balance > before, NotThisBlock());
    }

    /// Tries to be paid again while being paid.
    receive() external payable {
        require(!_refusesEth);
        (bool again, ) = HOUSE.call(abi.encodeWithSignature("withdraw()"));
        require(!again);
    }
}
