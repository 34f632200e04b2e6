//! Reads text that was copied from a browser, and mends what that did to its formulas.

use super::sections::Part;
use super::{Block, Page, flat, tex};
use anyhow::Result;

/// KaTeX ends each subscript with this, on a line of its own.
const ZERO_WIDTH_SPACE: char = '\u{200b}';

pub fn read(text: &str) -> Result<Page> {
    let mut page = Page::default();
    let mut part = Part::Story;
    let mut body = Vec::new();
    let mut is_in_examples = false;
    for line in text.lines() {
        let Some(next) = Part::of_heading(line) else {
            if !matches!(line.trim(), "Copy" | "복사") {
                body.push(line);
            }
            continue;
        };
        page.blocks.extend(blocks(part, &std::mem::take(&mut body)));
        page.blocks.push(Block::Heading(line.to_owned()));
        is_in_examples |= next == Part::Examples;
        part = if is_in_examples {
            next.among_examples()
        } else {
            next
        };
    }
    page.blocks.extend(blocks(part, &body));
    page.limit_prose()?;
    undouble(&mut page.blocks);
    let keeps_exponents =
        |block: &Block| matches!(block, Block::Paragraph(text) if tex::plain(text).contains("0^"));
    page.is_flattened = !page.blocks.iter().any(keeps_exponents);
    Ok(page)
}

fn blocks(part: Part, lines: &[&str]) -> Vec<Block> {
    if matches!(part, Part::SampleInput | Part::SampleOutput) {
        let start = lines
            .iter()
            .take_while(|line| line.trim().is_empty())
            .count();
        let lines = &lines[start..];
        let (sample, remarks) = match part {
            Part::SampleOutput => lines.split_at(answer_length(lines)),
            _ => (lines, &[][..]),
        };
        let remarks = blocks(Part::Notes, remarks);
        return [Block::Lines(sample.join("\n"))]
            .into_iter()
            .chain(remarks)
            .collect();
    }
    let mut blocks = Vec::new();
    let mut follows_colon = false;
    for line in rejoined(lines) {
        match blocks.last_mut() {
            _ if !(part == Part::Input && follows_colon && is_formula(&line)) => {
                follows_colon = line.trim_end().ends_with(':') || line.contains("following format");
                blocks.push(Block::Paragraph(line));
            }
            Some(Block::Lines(picture)) => picture.extend(["\n", &line]),
            _ => blocks.push(Block::Lines(line)),
        }
    }
    blocks
}

/// How many lines are the answer. A remark may follow with no blank line between.
fn answer_length(lines: &[&str]) -> usize {
    let ends_as_prose = |line: &str| line.ends_with(' ') || line.ends_with(['.', ':']);
    let is_remark = |line: &str| !is_formula(line) && ends_as_prose(line);
    let first_is_prose = lines.first().is_some_and(|line| !is_formula(line));
    let is_answer = |line: &&&str| !line.trim().is_empty() && (first_is_prose || !is_remark(line));
    lines.iter().take_while(is_answer).count()
}

/// Whether a line has fewer than two words.
fn is_formula(line: &str) -> bool {
    let is_word = |word: &&str| {
        let word = word.trim_end_matches([',', '.', ':']);
        word.len() >= 2 && word.chars().all(|c| c.is_alphabetic() && !c.is_uppercase())
    };
    line.split_whitespace().filter(is_word).count() < 2
}

/// Joins the lines into which drawn formulas fall. KaTeX leaves a space before each break that it
/// causes, and puts each subscript and exponent on a line of its own.
fn rejoined(lines: &[&str]) -> Vec<String> {
    let is_mark = |at: usize| lines.get(at).is_some_and(|line| line.trim() == "\u{200b}");
    // A fraction comes denominator first. A base, unlike that, has a space after it.
    let is_denominator = |at: usize| lines[at].parse::<u32>().is_ok() && is_mark(at + 2);
    let mut joined: Vec<String> = Vec::new();
    let mut is_open = false;
    for (at, &line) in lines.iter().enumerate() {
        let follows_script =
            at > 0 && (is_mark(at - 1) || joined.last().is_some_and(|last| last.ends_with('}')));
        let is_short = (1..=8).contains(&line.trim().len()) && !line.trim().contains(' ');
        match joined.last_mut() {
            _ if is_mark(at) || (at > 0 && is_denominator(at - 1)) => {}
            Some(last) if is_denominator(at) => {
                last.extend(["(", lines[at + 1].trim(), ")/", line]);
                is_open = false;
            }
            Some(last) if is_mark(at + 1) => {
                last.truncate(last.trim_end().len());
                last.extend(["_{", line.trim(), "}"]);
            }
            Some(last) if is_short && is_exponent(last, line, lines.get(at + 1)) => {
                last.truncate(last.trim_end().len());
                last.extend(["^{", line.trim(), "}"]);
            }
            // The stroke of `≠` is a character of KaTeX's own, which may be lost.
            Some(last)
                if line.starts_with('=')
                    && at > 0
                    && lines[at - 1].trim_matches([' ', '\u{e020}']).is_empty() =>
            {
                last.extend(["≠", &line[1..]]);
            }
            _ if line.trim_matches('\u{e020}').is_empty() => {}
            Some(last) if follows_script && line.starts_with(' ') => {
                last.push_str(&line[1..]);
                is_open = line.len() > 1 && line.ends_with(' ');
            }
            Some(last)
                if is_open
                    || line.starts_with([' ', ')', ','])
                    || (line.starts_with('.') && line != ".") =>
            {
                last.push_str(line);
                is_open = line.ends_with([' ', '(']);
            }
            _ => {
                joined.push(line.replace(ZERO_WIDTH_SPACE, ""));
                is_open = line.ends_with([' ', '(']);
            }
        }
    }
    joined
}

fn is_exponent(before: &str, line: &str, after: Option<&&str>) -> bool {
    let is_number = line.trim().bytes().all(|byte| byte.is_ascii_digit());
    let base = before.trim_end();
    let is_bound = before.ends_with(' ') || base.chars().rev().take(40).any(|c| "≤<≦×".contains(c));
    let is_resumed = after.is_some_and(|after| after.starts_with(' '));
    let is_usual = base.ends_with("10") || base.ends_with('2');
    let is_raised = is_resumed && before.ends_with(' ');
    (is_raised
        && (if is_number {
            line == "2"
        } else {
            base.ends_with('2')
        }))
        || (is_number
            && is_bound
            && (is_usual || (is_raised && !base.ends_with(char::is_lowercase))))
}

/// MathJax may leave each formula twice, as in `tt (1≤t≤101≤t≤10)`. This is the length of one copy,
/// if two start here.
fn doubled_length(line: &[char], start: usize) -> Option<usize> {
    const LONGEST: usize = 120;
    let is_inside_word = |at: usize| line.get(at).is_some_and(char::is_ascii_alphanumeric);
    if start > 0 && is_inside_word(start - 1) || line[start] == ' ' {
        return None;
    }
    let rest = &line[start..];
    (1..=LONGEST.min(rest.len() / 2)).rev().find(|&length| {
        let (first, second) = (&rest[..length], &rest[length..2 * length]);
        let has_value = first.iter().any(|c| c.is_alphanumeric());
        first == second && has_value && !is_inside_word(start + 2 * length)
    })
}

/// Keeps one copy of each doubled formula, and marks it as a formula.
fn undoubled(line: &str) -> String {
    let line: Vec<char> = line.chars().collect();
    let mut mended = String::new();
    let mut at = 0;
    while at < line.len() {
        match doubled_length(&line, at) {
            Some(length) => {
                let formula = String::from_iter(&line[at..at + length]);
                mended.extend(["$", &flat::restored(&formula), "$"]);
                at += 2 * length;
            }
            None => {
                mended.push(line[at]);
                at += 1;
            }
        }
    }
    mended
}

/// `11` and `nn` also happen by themselves, so a doubled comparison must show the habit.
fn undouble(blocks: &mut [Block]) {
    let paragraphs = blocks.iter_mut().filter_map(|block| match block {
        Block::Paragraph(text) => Some((undoubled(text), text)),
        _ => None,
    });
    let paragraphs: Vec<_> = paragraphs.collect();
    let signs = |text: &str| text.matches(['≤', '<', '⩽']).count();
    if paragraphs
        .iter()
        .any(|(mended, text)| signs(mended) < signs(text))
    {
        paragraphs
            .into_iter()
            .for_each(|(mended, text)| *text = mended);
    }
}
