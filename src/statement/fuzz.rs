//! The entry point for fuzzing statements.

use crate::format::Spec;
use crate::model::text;

/// Takes any bytes as a statement.
///
/// # Panics
///
/// If its format does not parse or refuses a sample, or if what it quotes could steer a terminal.
pub fn check_any_text(bytes: &[u8]) {
    let Ok(statement) = super::read(&text::decode(bytes).0, &[]) else {
        return;
    };
    let shown = [
        &statement.title,
        &statement.several_answers,
        &statement.format,
    ];
    for words in shown.into_iter().flatten().chain(&statement.unread) {
        assert_eq!(text::escape(words), *words);
    }
    if let Some(format) = &statement.format {
        let spec = Spec::parse(format).expect("a statement's format parses");
        assert!(
            statement
                .samples
                .iter()
                .all(|(input, _)| spec.read(input).is_ok())
        );
        assert_eq!(
            format.contains("\n# not read: "),
            !statement.is_read_whole()
        );
    }
}
