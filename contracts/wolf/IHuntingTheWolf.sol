// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {IDuels} from "../common/IDuels.sol";
import {Proof} from "../common/Proofs.sol";

interface IHuntingTheWolf is IDuels {
    /// @dev What the game waits for. The shepherd sends `Opening` and the shots, the wolf `Answer` and `Kill`.
    /// A match is `Over` when both games have been played out, but not after a forfeit.
    enum Phase {
        Opening,
        Answer,
        Kill,
        Shot,
        ForcedShot,
        Over
    }

    /// @dev `firstWolf` is the seat that is the wolf in the first game: 0 for the creator, 1 for the joiner.
    struct Setup {
        uint8 rows;
        uint8 columns;
        uint8 sheep;
        uint8 firstWolf;
    }

    /// @dev All that a player commits to for a match. `commitment` hides the sheep whose skin they wear as the wolf.
    /// `chains` holds the tip of a hash chain for each game, where tip = keccak256(context, game, next link).
    struct Seat {
        uint256 context;
        uint256 commitment;
        bytes32[2] chains;
    }

    // solhint-disable gas-struct-packing
    /// @dev The game being played. `game` is 0 or 1, and `round` is 0 until the first shuffle. `target` is the sheep
    /// that was shot at, or 0. `living`, `corpses` and `board` are as WolfBoard describes. All but the board fits
    /// one slot.
    struct Hunt {
        uint8 game;
        uint8 round;
        Phase phase;
        uint8 wolfSeat;
        uint8 target;
        uint8 rows;
        uint8 columns;
        uint8 sheep;
        uint8 livingCount;
        uint64 living;
        uint64 corpses;
        uint256[2] board;
    }
    // solhint-enable gas-struct-packing

    /// @dev `wasWolf` and `proof` (of shepherdKillSheep) are read only if the shepherd shot.
    struct Answer {
        bytes32 link;
        bool wasWolf;
        Proof proof;
    }

    event FieldChosen(uint256 indexed id, Setup setup);
    event Committed(uint256 indexed id, address indexed player, Seat seat);
    /// @notice The shepherd opened a game, passed (`target` 0) or shot.
    event ShepherdMoved(uint256 indexed id, uint256 target, bytes32 link);
    event WolfAnswered(uint256 indexed id, bool wasWolf, bytes32 link);
    event Shuffled(uint256 indexed id, uint256[2] board);
    /// @notice `victim` is 0 when the wolf proved that it had no live neighbour.
    event WolfKilled(uint256 indexed id, uint256 victim);
    event Scored(uint256 indexed id, address indexed shepherd, uint256 score);

    error BadSetup(Setup setup);
    error OtherSetup(uint256 id);
    error StaleContext(uint256 context);
    error NotYourTurn(uint256 id);
    error WrongPhase(uint256 id, Phase phase);
    error WrongLink(bytes32 link);
    error NotAlive(uint256 sheep);
    error MustShoot(uint256 id);
}
