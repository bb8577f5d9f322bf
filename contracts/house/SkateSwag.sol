// SPDX-License-Identifier: GPL-3.0-only
pragma solidity ^0.8.28;

import {Ownable, Ownable2Step} from "@openzeppelin/contracts/access/Ownable2Step.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";

/// @notice Each address has a skater, who gains levels by practice and must rest in between. Beer halves the rest.
contract SkateSwag is Ownable2Step {
    struct Skater {
        uint64 level;
        uint40 practicedAt;
        uint40 beerUntil;
    }

    uint64 public constant LEVELS_PER_PRACTICE = 2;
    uint256 public constant REST = 20 minutes;
    uint256 public constant BEER_PRICE = 0.001 ether;
    uint256 public constant BEER_TIME = 20 minutes;

    mapping(address skater => Skater) private _skaters;

    event Practiced(address indexed skater, uint256 level);
    event BeerBought(address indexed skater, uint256 until);
    event BeerMoneyCollected(uint256 amount);

    error StillResting(uint256 readyAt);
    error WrongBeerPrice(uint256 paid, uint256 price);

    constructor(address firstOwner) Ownable(firstOwner) {}

    function practice() external {
        uint256 ready = readyAt(msg.sender);
        require(block.timestamp >= ready, StillResting(ready));
        Skater storage skater = _skaters[msg.sender];
        skater.level += LEVELS_PER_PRACTICE;
        skater.practicedAt = SafeCast.toUint40(block.timestamp);
        emit Practiced(msg.sender, skater.level);
    }

    /// @notice A beer bought while another lasts starts when that one ends.
    function buyBeer() external payable {
        require(msg.value == BEER_PRICE, WrongBeerPrice(msg.value, BEER_PRICE));
        Skater storage skater = _skaters[msg.sender];
        skater.beerUntil = SafeCast.toUint40(Math.max(block.timestamp, skater.beerUntil) + BEER_TIME);
        emit BeerBought(msg.sender, skater.beerUntil);
    }

    function collectBeerMoney() external onlyOwner {
        emit BeerMoneyCollected(address(this).balance);
        Address.sendValue(payable(msg.sender), address(this).balance);
    }

    function skaterOf(address skater) external view returns (Skater memory) {
        return _skaters[skater];
    }

    /// @notice When the skater may next practice. A beer helps only if it still lasts then.
    function readyAt(address who) public view returns (uint256) {
        Skater memory skater = _skaters[who];
        if (skater.level == 0) return 0;
        uint256 halfRested = skater.practicedAt + REST / 2;
        return Math.max(block.timestamp, halfRested) < skater.beerUntil ? halfRested : skater.practicedAt + REST;
    }
}
