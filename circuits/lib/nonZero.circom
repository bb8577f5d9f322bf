pragma circom 2.2.0;

// Holds `in` to be anything but 0, in one constraint: only 0 has no inverse.
template NonZero() {
    signal input in;
    signal inverse <-- in != 0 ? 1 / in : 0;
    in * inverse === 1;
}
