pragma circom 2.2.0;

include "lib/keeperValue.circom";

// The house knows the secret behind `secretCommitment`, and `value` is the one value that this secret gives `seed`.
//
// Public signals: value, secretCommitment, seed.
component main {public [secretCommitment, seed]} = KeeperValue();
