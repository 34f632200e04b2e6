//! Sorts a page's blocks under their headings.

use super::{Block, Page, tex};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Story,
    Constraints,
    Input,
    Output,
    Interaction,
    Examples,
    SampleInput,
    SampleOutput,
    Notes,
    /// Says nothing about the whole of the problem's inputs.
    Other,
}

/// In lower case, without spaces, digits and punctuation.
const HEADINGS: &[(Part, &str)] = &[
    (
        Part::Story,
        "problemstatement statement problem description problemdescription task story 문제 문제설명",
    ),
    (
        Part::Constraints,
        "constraints constraint inputconstraints limits 제한 제한사항",
    ),
    (
        Part::Input,
        "input inputs inputformat inputspecification inputcopy 입력 입력형식",
    ),
    (
        Part::Output,
        "output outputs outputformat outputspecification outputcopy 출력 출력형식",
    ),
    (
        Part::Interaction,
        "interaction interactionprotocol inputandoutput inputoutput 인터랙션",
    ),
    (Part::Examples, "example examples sample samples"),
    (
        Part::SampleInput,
        "sampleinput sampleinputcopy exampleinput inputexample 예제입력 예제입력복사",
    ),
    (
        Part::SampleOutput,
        "sampleoutput sampleoutputcopy exampleoutput outputexample 예제출력 예제출력복사",
    ),
    (
        Part::Notes,
        "note notes hint hints explanation notice 힌트 노트",
    ),
    (
        Part::Other,
        "scoring partialscore partialscores subtasks 서브태스크 출처 알고리즘분류 제출정보 성능요약 분류 제출일자",
    ),
];

impl Part {
    pub fn of_heading(heading: &str) -> Option<Self> {
        let is_plain = |c: char| c.is_alphanumeric() || c.is_whitespace() || "#:/".contains(c);
        if heading.len() > 60 || !heading.chars().all(is_plain) {
            return None;
        }
        let letters = heading.chars().filter(|c| c.is_alphabetic());
        let word = letters.collect::<String>().to_lowercase();
        let mut headings = HEADINGS.iter();
        Some(
            headings
                .find(|(_, known)| {
                    known.split(' ').any(|known| {
                        known == word
                            || (known.len() > 9
                                && word.len() > 8
                                && word.is_ascii()
                                && strsim::levenshtein(known, &word) == 1)
                    })
                })?
                .0,
        )
    }

    /// Codeforces heads its samples with the same words as its descriptions.
    pub fn among_examples(self) -> Self {
        match self {
            Self::Input => Self::SampleInput,
            Self::Output => Self::SampleOutput,
            other => other,
        }
    }
}

/// A paragraph or a picture of the input, in the spelling of [`tex::plain`].
pub struct Passage {
    pub part: Part,
    pub text: String,
    pub is_picture: bool,
}

#[derive(Default)]
pub struct Sections {
    pub title: Option<String>,
    pub addresses: Vec<String>,
    pub passages: Vec<Passage>,
    pub inputs: Vec<String>,
    pub answers: Vec<String>,
    pub is_flattened: bool,
}

pub fn sort(page: Page) -> Sections {
    let mut sections = Sections {
        title: page.title,
        addresses: page.addresses,
        is_flattened: page.is_flattened,
        ..Sections::default()
    };
    let mut part = Part::Story;
    let mut is_in_examples = false;
    let mut blocks = page.blocks.into_iter().peekable();
    while let Some(block) = blocks.next() {
        match (block, part) {
            (Block::Heading(heading), _) => match Part::of_heading(heading.trim()) {
                // A pasted header has `input`, and on the next line the name of a stream or a file.
                Some(Part::Input | Part::Output)
                    if !is_in_examples && blocks.peek().is_some_and(names_a_file) =>
                {
                    if let Some(Block::Paragraph(file)) = blocks.next() {
                        sections.push(part, format!("{heading} {file}"), false);
                    }
                }
                Some(known) => {
                    is_in_examples |= known == Part::Examples;
                    part = if is_in_examples {
                        known.among_examples()
                    } else {
                        known
                    };
                }
                None => {
                    let heading = tex::plain(&heading);
                    if part == Part::Story && sections.title.is_none() {
                        sections.title = Some(heading);
                    }
                }
            },
            (Block::Lines(lines), Part::SampleInput | Part::SampleOutput) => {
                match part {
                    Part::SampleInput => sections.inputs.push(sample(&lines)),
                    _ => sections.answers.push(sample(&lines)),
                }
                part = Part::Notes;
            }
            (Block::Lines(lines), _) => {
                let lines: Vec<_> = lines
                    .lines()
                    .map(tex::plain)
                    .filter(|line| !line.is_empty())
                    .collect();
                sections.push(part, lines.join("\n"), true);
            }
            (Block::Paragraph(text), _) => sections.push(part, tex::plain(&text), false),
        }
    }
    sections
}

impl Sections {
    pub fn has(&self, part: Part) -> bool {
        self.passages.iter().any(|passage| passage.part == part)
    }

    /// Some copies of a statement give its input and output twice.
    fn push(&mut self, part: Part, text: String, is_picture: bool) {
        let earlier = self
            .passages
            .iter()
            .rev()
            .take(200)
            .skip_while(|passage| passage.part == part);
        let mut earlier = earlier.filter(|passage| passage.part == part);
        if !earlier.any(|passage| passage.text == text) {
            self.passages.push(Passage {
                part,
                text,
                is_picture,
            });
        }
    }
}

fn names_a_file(block: &Block) -> bool {
    let Block::Paragraph(text) = block else {
        return false;
    };
    let text = text.trim();
    let is_file = !text.contains(' ')
        && [".txt", ".in", ".out"]
            .iter()
            .any(|end| text.ends_with(end));
    is_file || ["standard input", "standard output", "stdin", "stdout"].contains(&text)
}

fn sample(lines: &str) -> String {
    let lines = lines.replace('\u{a0}', " ");
    let lines = lines.trim_start_matches('\n').trim_end().lines();
    lines.flat_map(|line| [line.trim_end(), "\n"]).collect()
}
