//! The marble solvers against each other.
#![no_main]

libfuzzer_sys::fuzz_target!(|board: banrye::Board<13460>| {
    banrye_fuzz::report(banrye::internal::fuzz::solvers_agree(
        &board,
        &["13460", "13459", "15644", "15653"],
    ));
});
