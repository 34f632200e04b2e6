//! The board parsers on raw bytes.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| banrye::internal::fuzz::parser_is_sound(bytes));
