//! The wall solvers against each other.
#![no_main]

libfuzzer_sys::fuzz_target!(|board: banrye::Board<2206>| {
    banrye_fuzz::report(banrye::internal::fuzz::solvers_agree(
        &board,
        &["2206", "14442", "16933"],
    ));
});
