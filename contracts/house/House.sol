// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {Kept} from "../common/keeper/Kept.sol";
import {Bankroll} from "./Bankroll.sol";
import {Blackjack} from "./Blackjack.sol";
import {Doubler} from "./Doubler.sol";
import {Roulette} from "./Roulette.sol";
import {Wagers} from "./Wagers.sol";

/// @notice The doubler, roulette and blackjack, on one bankroll and on proved chance.
/// @dev The games are parts of this contract. So there is no list of games to which an owner could add one that drains
/// the bankroll, and no bet pays for calls between contracts. A plain transfer is refused, since it could mean either
/// `fund` or a bet.
contract House is Doubler, Roulette, Blackjack {
    enum Status {
        AwaitingAnswer,
        AwaitingPlayer,
        /// @dev Anyone may settle it.
        Decided,
        /// @dev Anyone may settle it, for the best outcome that was still possible.
        Missed
    }

    struct OpenWager {
        uint256 id;
        Status status;
        Wager wager;
    }

    constructor(
        address verifier,
        address firstOwner,
        address firstKeeper,
        uint256 cap,
        uint256 minGasPrice
    ) Ownable(firstOwner) Kept(firstKeeper, minGasPrice) Bankroll(cap) Wagers(verifier) {}

    /// @notice Credits what a decided or missed wager has won, and frees its reserve. Anyone may call it.
    function settle(uint256 id) external {
        Wager storage wager = _wagerOf(id);
        if (wager.game == Game.Doubler) _settleFlip(id, wager);
        else if (wager.game == Game.Roulette) _settleRound(id, wager);
        else _settleHand(id, wager);
    }

    function openWagers() external view returns (OpenWager[] memory open) {
        uint256 count = 0;
        for (uint256 seat = 0; seat < SEATS; ++seat) if (_isTaken(seat)) ++count;
        open = new OpenWager[](count);
        for (uint256 seat = SEATS; count > 0; --seat) {
            if (_isTaken(seat - 1)) open[--count] = openWager(_idOf(seat - 1));
        }
    }

    function openWager(uint256 id) public view returns (OpenWager memory) {
        Wager storage wager = _wagerOf(id);
        return OpenWager(id, _status(id, wager), wager);
    }

    function _status(uint256 id, Wager storage wager) private view returns (Status) {
        if (wager.requestBlock != 0) return _isMissed(wager) ? Status.Missed : Status.AwaitingAnswer;
        return wager.game == Game.Blackjack && _awaitsPlayer(id, wager) ? Status.AwaitingPlayer : Status.Decided;
    }
}
