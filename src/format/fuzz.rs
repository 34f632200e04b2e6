//! The entry point for fuzzing formats.

use super::generate::Aim;
use super::mutate::Material;
use super::spec::Spec;
use crate::model::Entropy;

/// Formats whose inputs are all longer are only parsed, so that a fuzzer stays quick.
const MAX_EXERCISED_BYTES: usize = 10_000;

/// Takes any bytes as a format and, if they are one, generates and mutates small inputs of it.
///
/// # Panics
///
/// If what is generated or mutated does not read back as itself.
pub fn check_any_text(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let spec = match Spec::parse(&text) {
        Ok(spec) => spec,
        Err(error) => return assert!(error.to_string().starts_with("line ")),
    };
    if let Err(invalid) = spec.read(&text) {
        assert!(invalid.place.is_some());
    }
    let mut entropy = Entropy::new(0, "fuzz", 0);
    for scale in [1, 2, 4] {
        let parent = spec
            .generate(&Aim::up_to(scale), &mut entropy)
            .expect("a format that parses has an input");
        if parent.bytes() > MAX_EXERCISED_BYTES {
            return;
        }
        let child = parent.mutate(
            Material {
                constants: &[7],
                donor: Some(&parent),
            },
            &mut entropy,
        );
        for input in [parent]
            .iter()
            .chain(&child)
            .map(|instance| instance.text())
        {
            assert_eq!(spec.read(&input).ok().map(|read| read.text()), Some(input));
        }
    }
}
