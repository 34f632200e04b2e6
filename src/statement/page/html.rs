//! Reads HTML, as a judge sends it or as a browser saves it once its formulas are drawn.

use super::{Block, Page};
use anyhow::{Result, ensure};
use html5ever::tendril::TendrilSink;
use scraper::{ElementRef, Html, HtmlTreeSink, Node};

const MAX_DEPTH: usize = 200;
/// Unclosed tags are copied into each later paragraph, so a short text can make many elements.
const MAX_NODES: usize = 200_000;
/// The parser slows with the depth, so that is checked after each piece of this many bytes.
const PIECE: usize = 4096;

const UNSEEN_TAGS: &[&str] = &[
    "script", "style", "nav", "button", "footer", "select", "textarea", "noscript", "svg", "del",
    "mjx-math", "s",
];
/// Buttons, and MathJax's drawings of formulas whose source follows.
const UNSEEN_CLASSES: &[&str] = &[
    "btn",
    "input-output-copier",
    "div-btn-copy",
    "MathJax",
    "MathJax_Preview",
    "MathJax_Display",
    "MathJax_CHTML",
    "MathJax_SVG",
    "MathJax_SVG_Display",
    "MJXc-display",
];
const BLOCK_TAGS: &[&str] = &[
    "p", "div", "li", "ul", "ol", "section", "tr", "table", "br", "hr", "center", "dd", "dt",
];
const MARKUP_IN_SAMPLES: [(&str, &str); 5] = [
    ("<br>", ""),
    ("&nbsp;", " "),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&amp;", "&"),
];

pub fn is_page(text: &str) -> bool {
    text.trim_start().starts_with('<') && !super::markdown::has_headings(text)
}

pub fn read(text: &str) -> Result<Page> {
    let document = parse(text)?;
    let root = document.root_element();
    let is_english = |element| has_class(element, "lang-en") && element.text().nth(1).is_some();
    let mut reader = Reader {
        page: Page::default(),
        text: String::new(),
        has_english: root.descendent_elements().any(is_english),
        keeps_lines: false,
        is_in_formula: false,
    };
    reader.children(root);
    reader.end_paragraph();
    reader.page.limit_prose()?;
    Ok(reader.page)
}

fn parse(mut text: &str) -> Result<Html> {
    let sink = HtmlTreeSink::new(Html::new_document());
    let mut parser = html5ever::parse_document(sink, Default::default());
    let mut checked = 0;
    while !text.is_empty() {
        let (piece, rest) = text.split_at(text.ceil_char_boundary(PIECE));
        parser.process(piece.into());
        text = rest;
        let document = parser.tokenizer.sink.sink.0.borrow();
        let nodes = document.tree.nodes();
        let added = nodes.len() - checked;
        checked += added;
        let mut newest = nodes.rev().take(added);
        ensure!(
            newest.all(|node| node.ancestors().nth(MAX_DEPTH).is_none()),
            "it nests more than {MAX_DEPTH} elements deep"
        );
        ensure!(checked <= MAX_NODES, "it has over {MAX_NODES} elements");
    }
    Ok(parser.finish())
}

fn has_class(element: ElementRef, class: &str) -> bool {
    element.value().classes().any(|own| own == class)
}

struct Reader {
    page: Page,
    /// The block so far.
    text: String,
    /// AtCoder's pages hold both languages, and hide one.
    has_english: bool,
    keeps_lines: bool,
    is_in_formula: bool,
}

impl Reader {
    fn children(&mut self, parent: ElementRef) {
        for child in parent.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) => self.text.push_str(text),
                (_, Some(element)) => self.element(element),
                _ => {}
            }
        }
    }

    fn element(&mut self, element: ElementRef) {
        self.note_origin(element);
        let tag = element.value().name();
        let is = |class| has_class(element, class);
        if let Some(source) = formula_source(element) {
            return self.formula(|reader| reader.text.push_str(&source));
        }
        match tag {
            _ if self.is_unseen(element) => {}
            "title" => self.page.title = Some(element.text().collect()),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => self.heading(element),
            _ if is("section-title") || is("title") => self.heading(element),
            "pre" | "blockquote" if !self.keeps_lines => self.lines(element),
            "var" | "math" => self.formula(|reader| reader.children(element)),
            _ if is("tex-span") => self.formula(|reader| reader.children(element)),
            "sub" => self.wrapped("_{", element, "}"),
            "sup" => self.wrapped("^{", element, "}"),
            "msub" => self.mathml(element, &["", "_{", "}"]),
            "msup" => self.mathml(element, &["", "^{", "}"]),
            "msubsup" | "munderover" => self.mathml(element, &["", "_{", "}^{", "}"]),
            "mfrac" => self.mathml(element, &["\\frac{", "}{", "}"]),
            "msqrt" => self.wrapped("\\sqrt{", element, "}"),
            "code" | "tt" | "samp" if !self.keeps_lines => self.wrapped("`", element, "`"),
            _ if is("tex-font-style-tt") => self.wrapped("`", element, "`"),
            "td" | "th" => self.wrapped(" ", element, " "),
            _ if is("property-title") => self.wrapped("", element, " "),
            "img" => self.text.push_str(" [picture] "),
            _ if BLOCK_TAGS.contains(&tag) => self.block(element),
            _ => self.children(element),
        }
    }

    fn is_unseen(&self, element: ElementRef) -> bool {
        let style = element.attr("style").unwrap_or_default().replace(' ', "");
        let is_language = has_class(element, "lang-en") || has_class(element, "lang-ja");
        UNSEEN_TAGS.contains(&element.value().name())
            || (style.contains("display:none") && !is_language)
            || (has_class(element, "lang-ja") && self.has_english)
            || UNSEEN_CLASSES.iter().any(|class| has_class(element, class))
                && element.value().name() != "mjx-container"
    }

    fn note_origin(&mut self, element: ElementRef) {
        let address = match element.value().name() {
            "meta" if element.attr("property") == Some("og:url") => element.attr("content"),
            "link" if element.attr("rel") == Some("canonical") => element.attr("href"),
            // Markdown copies link to their source at the top.
            "a" if self.page.blocks.len() <= 1 => element.attr("href"),
            _ => None,
        };
        self.page.addresses.extend(address.map(str::to_owned));
    }

    fn wrapped(&mut self, before: &str, element: ElementRef, after: &str) {
        self.text.push_str(before);
        self.children(element);
        self.text.push_str(after);
    }

    /// Writes the marks around and between the element's operands.
    fn mathml(&mut self, element: ElementRef, marks: &[&str]) {
        let mut operands = element.child_elements();
        for mark in marks {
            self.text.push_str(mark);
            if let Some(operand) = operands.next() {
                self.element(operand);
            }
        }
    }

    fn formula(&mut self, write: impl FnOnce(&mut Self)) {
        let was_in_formula = std::mem::replace(&mut self.is_in_formula, true);
        let mark = if was_in_formula { "" } else { "$" };
        self.text.push_str(mark);
        write(self);
        self.text.push_str(mark);
        self.is_in_formula = was_in_formula;
    }

    fn heading(&mut self, element: ElementRef) {
        self.end_paragraph();
        self.children(element);
        let heading = std::mem::take(&mut self.text);
        self.page.blocks.push(Block::Heading(heading));
    }

    fn lines(&mut self, element: ElementRef) {
        self.end_paragraph();
        // Markdown copies of statements label a sample by its fence: ```input1
        let mut classes = element
            .child_elements()
            .flat_map(|code| code.value().classes());
        let label = classes.find_map(|class| class.strip_prefix("language-"));
        if let Some(label) = label {
            let known = ["input", "output"]
                .into_iter()
                .find(|word| label.starts_with(word));
            let heading = known.map(|word| Block::Heading(format!("sample {word}")));
            self.page.blocks.extend(heading);
        }
        self.keeps_lines = true;
        self.children(element);
        self.keeps_lines = false;
        let mut lines = std::mem::take(&mut self.text);
        // Those copies were made from pages, and leave the markup in their samples.
        if label.is_some_and(|label| label.contains("put")) {
            lines = MARKUP_IN_SAMPLES
                .iter()
                .fold(lines, |lines, (markup, text)| lines.replace(markup, text));
        }
        self.page.blocks.push(Block::Lines(lines));
    }

    fn block(&mut self, element: ElementRef) {
        if self.keeps_lines {
            self.children(element);
            return self.text.push('\n');
        }
        self.end_paragraph();
        for (class, heading) in [
            ("input-specification", "input"),
            ("output-specification", "output"),
        ] {
            if has_class(element, class) {
                self.page.blocks.push(Block::Heading(heading.to_owned()));
            }
        }
        self.children(element);
        self.end_paragraph();
    }

    fn end_paragraph(&mut self) {
        let text = std::mem::take(&mut self.text);
        if !text.trim().is_empty() {
            self.page.blocks.push(Block::Paragraph(text));
        }
    }
}

/// The TeX that MathJax or KaTeX keeps beside its drawing.
fn formula_source(element: ElementRef) -> Option<String> {
    let is_drawing = has_class(element, "katex") || element.value().name() == "mjx-container";
    let is_source = |inner: &ElementRef| {
        inner.value().name() == "annotation" || has_class(*inner, "mjx-copytext")
    };
    let is_script = element
        .attr("type")
        .is_some_and(|kind| kind.starts_with("math/tex"));
    let source = match is_drawing {
        true => element.descendent_elements().find(is_source),
        false => is_script.then_some(element),
    };
    let source: String = source?.text().collect();
    Some(
        source
            .replace("\\(", "")
            .replace("\\)", "")
            .replace('$', ""),
    )
}
