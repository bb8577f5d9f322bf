// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {RouletteRules} from "./RouletteRules.sol";
import {Wagers} from "./Wagers.sol";

/// @notice One shared wheel. Anyone may spin it, which closes the round; later bets belong to the next.
/// @dev Bets lie in a ring: first those of the round that is spinning, if any, then those of the open round.
abstract contract Roulette is Wagers {
    struct Chip {
        RouletteRules.Kind kind;
        uint8 choice;
        uint80 stake;
    }

    /// @dev One slot, which the linter does not see because of the imported enum.
    // solhint-disable-next-line gas-struct-packing
    struct Bet {
        address player;
        uint80 stake;
        RouletteRules.Kind kind;
        uint8 choice;
    }

    struct Table {
        /// @dev The open round.
        uint40 round;
        uint8 first;
        uint8 spinning;
        uint8 open;
        /// @dev What the open round's bets have prepaid.
        uint72 fees;
        /// @dev What they reserve.
        uint88 reserve;
    }

    /// @notice The most bets that the open round and the spinning one may hold together.
    uint256 public constant MAX_BETS = 100;
    /// @notice The keeper's gas that each bet prepays for its share of the settlement.
    uint256 public constant BET_GAS = 30_000;

    Table private _table;
    /// @dev The part of the wheel's fee that the spinning round's bets prepaid.
    uint256 private _betFees;
    Bet[MAX_BETS] private _bets;

    event BetPlaced(uint256 indexed round, address indexed player, RouletteRules.Kind kind, uint8 choice, uint80 stake);
    event Spun(uint256 indexed id, uint256 indexed round);

    error TableFull();
    error NoBets();
    error RoundNotOpen(uint256 round);

    /// @dev The deployer pays once for the ring's storage, or the first bet in each slot would cost 17,100 gas more.
    constructor() {
        _table.round = 1;
        _betFees = 1;
        for (uint256 i = 0; i < MAX_BETS; ++i) _bets[i].stake = 1;
    }

    /// @notice Bets on the open round. Send the stakes, and the fee for `BET_GAS` for each chip.
    function placeBets(Chip[] calldata chips) external payable {
        Table memory table = _table;
        uint256 count = chips.length;
        uint256 held = table.spinning + table.open;
        require(count > 0, NoBets());
        require(held + count <= MAX_BETS, TableFull());

        uint256 staked = 0;
        for (uint256 i = 0; i < count; ++i) {
            (RouletteRules.Kind kind, uint8 choice, uint80 stake) = (chips[i].kind, chips[i].choice, chips[i].stake);
            RouletteRules.requireValid(kind, choice);
            table.reserve += _acceptChip(stake, RouletteRules.multiple(kind), table.reserve);
            _bets[(table.first + held + i) % MAX_BETS] = Bet(msg.sender, stake, kind, choice);
            staked += stake;
            emit BetPlaced(table.round, msg.sender, kind, choice, stake);
        }
        uint256 fees = table.fees + _takeFeeBeside(staked, BET_GAS * count);
        // Half the range is left for the spin's own fee, so that a round can always be spun.
        _table.fees = SafeCast.toUint72(2 * fees) / 2;
        _table.open = table.open + uint8(count);
        _table.reserve = table.reserve;
    }

    /// @notice Closes `round` and asks for its number. Send the fee for `ANSWER_GAS + SETTLE_GAS`. The round before
    /// must have been answered or missed, and is settled here if nobody has done so.
    function spin(uint256 round) external payable returns (uint256 id) {
        require(round == _table.round, RoundNotOpen(round));
        require(_table.open > 0, NoBets());
        if (_table.spinning > 0) _settleRound(_idOf(WHEEL_SEAT), _wagerOf(_idOf(WHEEL_SEAT)));

        Table memory table = _table;
        uint40 next = table.round + 1;
        _table = Table({round: next, first: table.first, spinning: table.open, open: 0, fees: 0, reserve: 0});
        _betFees = table.fees;
        uint256 fee = table.fees + _takeFee(msg.value, ANSWER_GAS + SETTLE_GAS);
        id = _seat(WHEEL_SEAT, Game.Roulette, msg.sender, 0, fee);
        emit Spun(id, round);
    }

    /// @notice The open round with its bets, and the bets of the round before it until that is settled.
    function rouletteTable() external view returns (uint256 round, Bet[] memory open, Bet[] memory spinning) {
        Table memory table = _table;
        return (table.round, _read(table.first + table.spinning, table.open), _read(table.first, table.spinning));
    }

    /// @notice As `largestBet`, but the open round may reserve only half of what all bets may. It has no deadline, so
    /// it could otherwise shut out the other games for as long as nobody spins.
    function largestRouletteBet(uint256 multiple) external view returns (uint256) {
        return _largestChip(multiple, _table.reserve);
    }

    function _settleRound(uint256 id, Wager storage wager) internal {
        Bet[] memory bets = _read(_table.first, _table.spinning);
        uint256 count = bets.length;
        if (_isMissed(wager)) _returnBetFees(bets, wager);
        bool missed = _close(id, wager);
        _table.first = uint8((_table.first + count) % MAX_BETS);
        _table.spinning = 0;

        uint256 reserve = 0;
        for (uint256 i = 0; i < count; ++i) reserve += _winnings(bets[i]);
        uint256 paid = missed ? _payBestNumbers(bets) : _payNumber(bets, _entropy(wager) % RouletteRules.POCKETS);
        _release(reserve, paid);
        emit WagerSettled(id, paid);
    }

    function _acceptChip(uint256 stake, uint256 multiple, uint256 reserved) private returns (uint88 reserve) {
        _acceptBet(stake, multiple, _largestChip(multiple, reserved));
        return uint88(stake * multiple);
    }

    function _largestChip(uint256 multiple, uint256 reserved) private view returns (uint256) {
        return Math.min(largestBet(multiple), Math.saturatingSub(_exposureCap() / 2, reserved) / multiple);
    }

    /// @dev In equal shares, as a bet has no room to store its own. That leaves the spin's fee for whoever spun.
    function _returnBetFees(Bet[] memory bets, Wager storage wager) private {
        uint256 count = bets.length;
        uint256 share = _betFees / count;
        for (uint256 i = 0; i < count; ++i) _credit(bets[i].player, share);
        wager.fee -= uint72(share * count);
    }

    function _payNumber(Bet[] memory bets, uint256 number) private returns (uint256 paid) {
        uint256 count = bets.length;
        for (uint256 i = 0; i < count; ++i) {
            Bet memory bet = bets[i];
            if ((RouletteRules.covered(bet.kind, bet.choice) >> number) & 1 == 0) continue;
            uint256 winnings = _winnings(bet);
            _credit(bet.player, winnings);
            paid += winnings;
        }
    }

    /// @dev Pays each player as if the ball had landed on the number that is best for all of their bets together.
    function _payBestNumbers(Bet[] memory bets) private returns (uint256 paid) {
        uint256 count = bets.length;
        uint256 counted = 0;
        for (uint256 i = 0; i < count; ++i) {
            if ((counted >> i) & 1 == 1) continue;
            address player = bets[i].player;
            uint256[] memory byNumber = new uint256[](RouletteRules.POCKETS);
            uint256 best = 0;
            for (uint256 j = i; j < count; ++j) {
                if (bets[j].player != player) continue;
                counted |= 1 << j;
                best = Math.max(best, _addWinnings(byNumber, bets[j]));
            }
            _credit(player, best);
            paid += best;
        }
    }

    /// @dev Adds the bet's winnings to each number that it covers, and returns the largest of those sums.
    function _addWinnings(uint256[] memory byNumber, Bet memory bet) private pure returns (uint256 largest) {
        uint256 covered = RouletteRules.covered(bet.kind, bet.choice);
        uint256 winnings = _winnings(bet);
        for (uint256 number = 0; number < RouletteRules.POCKETS; ++number) {
            if ((covered >> number) & 1 == 0) continue;
            byNumber[number] += winnings;
            largest = Math.max(largest, byNumber[number]);
        }
    }

    function _winnings(Bet memory bet) private pure returns (uint256) {
        return bet.stake * RouletteRules.multiple(bet.kind);
    }

    function _read(uint256 first, uint256 count) private view returns (Bet[] memory bets) {
        bets = new Bet[](count);
        for (uint256 i = 0; i < count; ++i) bets[i] = _bets[(first + i) % MAX_BETS];
    }
}
