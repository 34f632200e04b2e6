//! The reader of statements on raw bytes.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| banrye::internal::fuzz::statement_is_sound(bytes));
