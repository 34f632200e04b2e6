//! Polygon's `problem.xml`.

use super::expectation::{Expectation, Grades, Requirement};
use super::{Flags, GroupedTest, Kind, Package, Submission, refuse};
use crate::exec::{Launcher, NamedFiles, SourceFile, Trusted};
use crate::lang::{Dialect, Profile};
use crate::load::ProgramFile;
use crate::load::parts::Maker;
use crate::model::{JudgeLimits, MEGABYTE, Site, files, text};
use crate::sources::{Recipe, Test};
use anyhow::{Context, Result, bail, ensure};
use roxmltree::{Document, Node};
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

pub const MARK: &str = "problem.xml";
const MAIN_SET: &str = "tests";

/// The elements at the end of a path of names.
fn all<'a>(node: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    path.split('/').fold(vec![node], |nodes, name| {
        let children = nodes.iter().flat_map(Node::children);
        children.filter(|child| child.has_tag_name(name)).collect()
    })
}

fn first<'a>(node: Node<'a, 'a>, path: &str) -> Option<Node<'a, 'a>> {
    all(node, path).into_iter().next()
}

fn text_of<'a>(node: Node<'a, 'a>, name: &str) -> Result<&'a str> {
    let text = first(node, name).and_then(|child| child.text());
    text.map(str::trim)
        .with_context(|| format!("{MARK} has no <{name}>"))
}

fn number_of(node: Node, name: &str) -> Result<f64> {
    let number = text_of(node, name)?.parse();
    number.with_context(|| format!("<{name}> in {MARK} must be a number"))
}

pub fn read(folder: &Path, launcher: &Arc<Launcher>) -> Result<Package> {
    let xml = text::read_text(&folder.join(MARK), text::MAX_FILE_BYTES)?;
    let document = Document::parse(&xml).with_context(|| format!("cannot read {MARK}"))?;
    let root = document.root_element();
    let judging = first(root, "judging").with_context(|| format!("{MARK} has no <judging>"))?;
    refuse(
        judging
            .attribute("run-count")
            .is_some_and(|count| count != "1"),
        "problems that are run twice",
    )?;
    let is_for_solutions = |asset: &Node| asset.attribute("name") == Some("solution");
    let resources = all(root, "files/resources/file/assets/asset");
    refuse(
        resources.iter().any(is_for_solutions),
        "graders, which are built into each solution",
    )?;

    let (main, others): (Vec<_>, Vec<_>) = all(judging, "testset")
        .into_iter()
        .partition(|set| set.attribute("name") == Some(MAIN_SET));
    let set = *main
        .first()
        .with_context(|| format!("{MARK} has no testset \"{MAIN_SET}\""))?;
    for name in others.iter().filter_map(|set| set.attribute("name")) {
        launcher
            .control
            .note(format!("leaving out the testset {name}"));
    }
    let limits = JudgeLimits::stated(
        Some(number_of(set, "time-limit")?),
        Some(number_of(set, "memory-limit")? / MEGABYTE as f64),
        Some(Site::Codeforces),
    );
    let title = first(root, "names/name").and_then(|name| name.attribute("value"));
    let mut package = Package::empty(Kind::Polygon, folder, title.map(str::to_owned), limits)?;
    let is_file = |name: &&str| !["", "stdin", "stdout"].contains(name);
    let [input, output] =
        ["input-file", "output-file"].map(|key| judging.attribute(key).filter(is_file));
    package.named_files = NamedFiles::new(input, output)?;
    package
        .includes
        .push(std::path::absolute(folder.join("files"))?);

    let asset = |path| {
        first(root, path)
            .map(|node| program(folder, node))
            .transpose()
    };
    package.checker = asset("assets/checker")?;
    package.interactor = asset("assets/interactor")?;
    ensure!(package.checker.is_some(), "{MARK} names no checker");
    // Old packages have the one validator outside any list.
    for node in [
        all(root, "assets/validators/validator"),
        all(root, "assets/validator"),
    ]
    .concat()
    {
        package.validators.push(program(folder, node)?.into());
    }
    for node in all(root, "assets/solutions/solution") {
        package.submissions.extend(submission(folder, node)?);
    }
    package.numbering = Numbering {
        patterns: [
            text_of(set, "input-path-pattern")?.into(),
            text_of(set, "answer-path-pattern")?.into(),
        ],
        count: all(set, "tests/test").len(),
    };
    package.widest_flags = flags(&package, None);
    package.tests = tests(&package, folder, set, launcher)?;
    Ok(package)
}

fn source_of<'a>(node: Node<'a, 'a>) -> Result<(&'a str, &'a str)> {
    let source = first(node, "source");
    let path = source.and_then(|source| source.attribute("path"));
    let path =
        path.with_context(|| format!("a <{}> in {MARK} has no source", node.tag_name().name()))?;
    Ok((
        path,
        source
            .and_then(|it| it.attribute("type"))
            .unwrap_or_default(),
    ))
}

fn program(folder: &Path, node: Node) -> Result<ProgramFile> {
    let (name, compiler) = source_of(node)?;
    let path = folder.join(name);
    ensure!(path.is_file(), "{name} is missing");
    let dialect = match compiler {
        "python.2" | "python.pypy2" => None,
        _ if compiler.starts_with("python.pypy") => Dialect::named("pypy").ok(),
        _ => Dialect::of_file(&path),
    };
    let dialect = dialect
        .with_context(|| format!("banrye does not support the language of {name}, {compiler}"))?;
    let language = dialect.language;
    ensure!(language.is_installed(), "{name} needs {}", language.install);
    Ok(ProgramFile::of_source(SourceFile::new(&path, dialect)))
}

/// Polygon runs Windows, whose C library alone knows this way to read and print a `long long`.
fn portable(file: ProgramFile) -> Result<ProgramFile> {
    let text = file
        .source()
        .map(SourceFile::text)
        .transpose()?
        .unwrap_or_default();
    let needs_windows = text.contains("%I64") && !text.contains("%lld");
    ensure!(
        cfg!(windows) || !needs_windows,
        "its %I64d works only on Windows"
    );
    Ok(file)
}

/// `None` for one that is not to be run.
fn submission(folder: &Path, node: Node) -> Result<Option<Submission>> {
    let tag = node.attribute("tag").unwrap_or_default();
    let only = |failures| Requirement::new(Grades::AC | failures, failures);
    let requirement = match tag {
        "main" | "accepted" => only(Grades::AC),
        "wrong-answer" | "presentation-error" => only(Grades::WA),
        "time-limit-exceeded" => only(Grades::TLE),
        "memory-limit-exceeded" => only(Grades::MLE),
        "time-limit-exceeded-or-memory-limit-exceeded" => only(Grades::TLE | Grades::MLE),
        "time-limit-exceeded-or-accepted" => only(Grades::TLE | Grades::AC),
        "rejected" | "failed" => only(Grades::FAILURES),
        "do-not-run" => return Ok(None),
        _ => bail!("banrye does not support a solution's tag \"{tag}\""),
    };
    let path = folder.join(source_of(node)?.0);
    Ok(Some(Submission {
        name: files::name_of(&path),
        program: program(folder, node)
            .and_then(portable)
            .map_err(|error| format!("{error:#}")),
        expectation: Expectation::of(vec![requirement]),
        is_model: tag == "main",
        path,
    }))
}

fn flags(package: &Package, group: Option<&str>) -> Flags {
    let mut words = vec!["--testset".to_owned(), MAIN_SET.to_owned()];
    words.extend(
        group
            .into_iter()
            .flat_map(|group| ["--group".to_owned(), group.to_owned()]),
    );
    Flags {
        validators: vec![words; package.validators.len()],
        judge: Vec::new(),
    }
}

/// How a testset's files are named.
#[derive(Default)]
pub struct Numbering {
    /// Of an input and of an answer, such as `tests/%02d` and `tests/%02d.a`.
    patterns: [String; 2],
    count: usize,
}

impl Numbering {
    fn paths_of(&self, number: usize) -> Result<[String; 2]> {
        const WIDEST: usize = 9;
        let fill = |pattern: &str| {
            let (before, rest) = pattern.split_once('%')?;
            let (width, after) = rest.split_once('d')?;
            let width: usize = format!("0{width}")
                .parse()
                .ok()
                .filter(|&width| width <= WIDEST)?;
            Some(format!("{before}{number:0width$}{after}"))
        };
        let [input, answer] = self.patterns.each_ref().map(|it| {
            fill(it).with_context(|| format!("{it} in {MARK} is no pattern such as tests/%02d"))
        });
        Ok([input?, answer?])
    }

    /// The names of the files of the test that is `added` places after the last.
    pub fn names_after(&self, added: usize) -> Result<[String; 2]> {
        Ok(self
            .paths_of(self.count + added)?
            .map(|path| files::name_of(Path::new(&path))))
    }
}

/// A package that is not "full" has only the commands of its generated tests, and no answers.
fn tests(
    package: &Package,
    folder: &Path,
    set: Node,
    launcher: &Arc<Launcher>,
) -> Result<Vec<GroupedTest>> {
    let maker = Maker::new(
        launcher,
        package.about.limits,
        &package.named_files,
        &package.includes,
    );
    let mut generators = HashMap::<&str, Result<Arc<Trusted>>>::new();
    for node in all(
        set.document().root_element(),
        "files/executables/executable",
    ) {
        let stem = Path::new(source_of(node)?.0)
            .file_stem()
            .and_then(|stem| stem.to_str());
        let generator =
            program(folder, node).map(|file| maker.spare("the generator", Profile::Helper, file));
        generators.insert(stem.unwrap_or_default(), generator);
    }
    let recipe = |node: Node, name: &str| {
        let mut words = node.attribute("cmd").unwrap_or_default().split_whitespace();
        let command = words.next().with_context(|| format!("{name} is missing"))?;
        let generator = match generators.get(command) {
            Some(Ok(generator)) => Arc::clone(generator),
            Some(Err(error)) => bail!("cannot make {name}: {error:#}"),
            None => bail!("cannot make {name}: there is no generator {command}"),
        };
        Ok(Recipe {
            generator,
            arguments: words.map(str::to_owned).collect(),
            file: node.attribute("from-file").map(str::to_owned),
            cancel: launcher.control.cancel.clone(),
        })
    };
    let (mut tests, mut missing) = (Vec::new(), Vec::new());
    for (number, node) in (1..).zip(all(set, "tests/test")) {
        let [name, answer] = package.numbering.paths_of(number)?;
        let (input, answer) = (
            folder.join(&name),
            Some(folder.join(answer)).filter(|it| it.is_file()),
        );
        let test = if input.is_file() {
            Test::stored(name, input, answer)
        } else if node.has_attribute("cmd") {
            Test::generated(name.clone(), recipe(node, &name)?, answer)
        } else {
            missing.push(name);
            continue;
        };
        let flags = flags(package, node.attribute("group"));
        tests.push(GroupedTest { test, flags });
    }
    if let Some(first) = missing.first() {
        let count = text::counted(missing.len(), "test");
        launcher.control.warn(format!(
            "{MARK} lists {count} that the package lacks, such as {first}"
        ));
    }
    Ok(tests)
}
