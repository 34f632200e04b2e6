//! Spells TeX and the many forms of a sign in one plain way: `1 \le a_{i} \leq 10^{9}` becomes
//! `1 ≤ a_i ≤ 10^9`.

/// Commands, and what stands for each. Any other keeps its name.
const COMMANDS: &[(&str, &str)] = &[
    ("le leq leqq leqslant", "≤"),
    ("ge geq geqq geqslant", "≥"),
    ("lt", "<"),
    ("gt", ">"),
    ("ne neq", "≠"),
    ("in", "∈"),
    ("times cdot ast", "×"),
    ("dots ldots cdots dotsc dotsb dotso ddots", "…"),
    ("vdots", "⋮"),
    ("sum Sigma", "∑"),
    ("lbrace {", "{"),
    ("rbrace }", "}"),
    ("lvert rvert vert mid |", "|"),
    ("lfloor", "⌊"),
    ("rfloor", "⌋"),
    ("lceil", "⌈"),
    ("rceil", "⌉"),
    ("bmod mod", " % "),
    ("pmod", " modulo "),
    ("equiv", "≡"),
    ("notin", "∉"),
    ("nmid", "∤"),
    ("subset subseteq", "⊂"),
    ("perp", "⊥"),
    ("sim", "~"),
    ("pm", "±"),
    ("Rightarrow implies to rightarrow Longrightarrow", "⇒"),
    ("ell", "l"),
    ("prime", "'"),
    ("#", "#"),
    ("%", "%"),
    ("_", "_"),
    ("( ) [ ]", "$"),
    (", ; : \\ quad qquad space enspace thinspace", " "),
    (
        "! left right big Big bigg Bigg bigl bigr Bigl Bigr displaystyle textstyle limits rm it bf tt",
        "",
    ),
    (
        "mathrm mathit mathbf mathsf operatorname boldsymbol bm textit textbf",
        "",
    ),
    ("text textrm mbox", ""),
];

/// Characters, and what stands for each.
const SIGNS: &[(&str, &str)] = &[
    ("≦⩽", "≤"),
    ("≧⩾", "≥"),
    ("＜", "<"),
    ("＞", ">"),
    ("＝", "="),
    ("−", "-"),
    ("ℎ", "h"),
    ("·⋅∙∗", "×"),
    ("⋯", "…"),
    ("∣", "|"),
    ("⊆", "⊂"),
    ("“”«»", "\""),
    ("‘’′", "'"),
    ("（", "("),
    ("）", ")"),
    ("，", ","),
    ("．", "."),
    ("–―", "—"),
    ("∼～", "~"),
    ("\u{200b}\u{2061}\u{2062}\u{feff}", ""),
];

const SPELLINGS: &[(&str, &str)] = &[
    ("$$", "$"),
    // Thousands, each in a formula of its own.
    ("$ $000", " 000"),
    ("\\not=", "≠"),
    ("\\not =", "≠"),
    ("=\u{338}", "≠"),
    ("<=", "≤"),
    (">=", "≥"),
    ("!=", "≠"),
    ("....", "…"),
    ("...", "…"),
    (",..,", ",…,"),
    (". . .", "…"),
    ("···", "…"),
    ("⋅⋅⋅", "…"),
    ("---", "—"),
    (" -- ", " — "),
    ("{,}", ","),
];

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// One line, with single spaces. Code is left as it is.
pub fn plain(text: &str) -> String {
    let mut writer = Writer::default();
    let mut rest = text;
    while !rest.is_empty() {
        rest = writer.step(rest);
    }
    writer
        .plain
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

#[derive(Default)]
struct Writer {
    plain: String,
    is_in_formula: bool,
    /// Where each open group starts, and what closes it.
    closers: Vec<(usize, &'static str)>,
}

impl Writer {
    /// Writes the first thing in `text`, and returns the rest.
    fn step<'a>(&mut self, text: &'a str) -> &'a str {
        let mut characters = text.chars();
        let first = characters.next().unwrap_or(' ');
        let rest = characters.as_str();
        if let Some((code, after)) = rest.split_once('`').filter(|_| first == '`') {
            self.plain.extend(["`", code, "`"]);
            return after;
        }
        if let Some((long, short)) = SPELLINGS.iter().find(|(long, _)| text.starts_with(long)) {
            self.write(short);
            return &text[long.len()..];
        }
        match first {
            '\\' => return self.command(rest),
            '_' | '^' if rest.trim_start().starts_with('{') => {
                self.plain.push(first);
                return self.open("(", rest, ")");
            }
            '{' if self.is_in_formula => return self.open("", text, ""),
            '}' if !self.closers.is_empty() => return self.close(rest),
            '~' if self.is_in_formula => self.plain.push(' '),
            '𝐴'..='𝑧' => {
                let place = (u32::from(first) - u32::from('𝐴')) as usize;
                self.plain.extend(('A'..='Z').chain('a'..='z').nth(place));
            }
            _ if SUPERSCRIPTS.contains(first) => {
                let digits = text
                    .chars()
                    .map_while(|c| SUPERSCRIPTS.chars().position(|s| s == c));
                self.plain.push('^');
                self.plain.extend(digits.map(|digit| digit.to_string()));
                return text.trim_start_matches(|c| SUPERSCRIPTS.contains(c));
            }
            _ => match SIGNS
                .iter()
                .find(|(forms, _)| !first.is_ascii() && forms.contains(first))
            {
                Some((_, sign)) => self.write(sign),
                None => self.write(first.encode_utf8(&mut [0; 4])),
            },
        }
        rest
    }

    fn write(&mut self, text: &str) {
        self.is_in_formula ^= text == "$";
        self.plain.push_str(text);
    }

    fn open<'a>(&mut self, opener: &str, text: &'a str, closer: &'static str) -> &'a str {
        self.plain.push_str(opener);
        self.closers.push((self.plain.len(), closer));
        &text.trim_start()[1..]
    }

    fn close<'a>(&mut self, rest: &'a str) -> &'a str {
        let (_, closer) = self.closers.pop().unwrap_or_default();
        self.plain.push_str(closer);
        if closer == ")" && !rest.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            self.unbracket_script();
        }
        match closer == ")/" && rest.trim_start().starts_with('{') {
            true => self.open("(", rest, ")"),
            false => rest,
        }
    }

    /// `10^(9)` reads better as `10^9`.
    fn unbracket_script(&mut self) {
        let inside = &self.plain[..self.plain.len() - 1];
        let before = inside.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
        let script = &inside[before.len()..];
        let is_simple = script.len() == 1 || script.parse::<u32>().is_ok();
        if is_simple && (before.ends_with("_(") || before.ends_with("^(")) {
            self.plain.remove(before.len() - 1);
            self.plain.pop();
        }
    }

    fn command<'a>(&mut self, text: &'a str) -> &'a str {
        let letters = text
            .find(|c: char| !c.is_ascii_alphabetic())
            .unwrap_or(text.len());
        let (name, rest) = text.split_at(text.ceil_char_boundary(letters.max(1)));
        let argument = rest.trim_start().strip_prefix('{');
        match (name, argument) {
            ("frac" | "dfrac" | "tfrac", Some(_)) => return self.open("(", rest, ")/"),
            ("over", _) if let Some((start, closer @ "")) = self.closers.last_mut() => {
                self.plain.insert(*start, '(');
                self.plain.push_str(")/(");
                *closer = ")";
            }
            ("hspace" | "vspace" | "phantom" | "color", Some(argument)) => {
                return argument.split_once('}').map_or("", |(_, after)| after);
            }
            ("texttt" | "mathtt", Some(_)) => return self.open("`", rest, "`"),
            (" ", _) => self.plain.push(' '),
            _ => match COMMANDS
                .iter()
                .find(|(names, _)| names.split(' ').any(|known| known == name))
            {
                Some((_, sign)) => self.write(sign),
                None => self.plain.extend([" ", name]),
            },
        }
        rest
    }
}
