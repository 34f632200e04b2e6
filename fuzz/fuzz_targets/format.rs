//! The format language on raw bytes: parsing, and then generating and mutating.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| banrye::internal::fuzz::format_is_sound(bytes));
