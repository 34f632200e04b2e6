//! The shrinker, on a problem and a fault that the first two bytes choose.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: ([u8; 2], banrye::Board<2206>)| {
    banrye::internal::fuzz::shrinker_is_sound(&input.1, input.0);
});
